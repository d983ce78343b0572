#include "objects.hpp"

namespace backtrack::python {
namespace {

// These are CPython's sizes on a 64-bit machine, rounded as its allocator rounds them.
constexpr std::size_t bytesOfNumber = 32;
constexpr std::size_t bytesOfHeader = 48;
constexpr std::size_t bytesOfPointer = 8;

/// The interpreter keeps one copy of each integer from 0 to this.
constexpr long largestSharedInteger = 256;

/// Deeper parts are not weighed, since a list may hold itself.
constexpr int deepestWeighed = 3;

std::size_t bytesOfPart(PyObject* object, int depth) {
  if (object == Py_None || PyBool_Check(object)) return 0;
  if (PyFloat_CheckExact(object)) return bytesOfNumber;
  if (PyLong_CheckExact(object)) {
    int overflows = 0;
    const long number = PyLong_AsLongAndOverflow(object, &overflows);
    if (overflows == 0) return number >= 0 && number <= largestSharedInteger ? 0 : bytesOfNumber;
  }
  if (PyTuple_Check(object) || PyList_Check(object)) {
    std::size_t bytes = bytesOfHeader;
    for (Py_ssize_t place = 0; place < PySequence_Fast_GET_SIZE(object); ++place) {
      bytes += bytesOfPointer;
      if (depth == deepestWeighed) continue;
      const auto part = py::reinterpret_borrow<py::object>(PySequence_Fast_GET_ITEM(object, place));
      bytes += bytesOfPart(part.ptr(), depth + 1);
    }
    return bytes;
  }
  if (PyUnicode_Check(object)) return bytesOfHeader + PyUnicode_GET_LENGTH(object);
  const py::object size = call(PySys_GetObject("getsizeof"), py::handle(object));
  return size.cast<std::size_t>();
}

}  // namespace

std::size_t bytesOf(py::handle object) { return bytesOfPart(object.ptr(), 0); }

}  // namespace backtrack::python
