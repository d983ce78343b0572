// Python objects as the engine's values, and calls into Python. All of it needs the interpreter's
// lock.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <array>
#include <cstddef>
#include <functional>
#include <string>

namespace backtrack::python {

namespace py = pybind11;

/// A Python exception on its way through the engine. It is no std::exception, so that the command
/// line does not turn it into a message and lose its traceback.
struct Raised {
  py::error_already_set error;  // takes the pending exception
};

/// Takes a new reference from the C API, where null stands for an exception.
inline py::object owned(PyObject* result) {
  if (result == nullptr) throw Raised{};
  return py::reinterpret_steal<py::object>(result);
}

/// Calls without building a tuple. The spare first place lets a bound method put `self` there.
template <class... Objects>
py::object call(py::handle function, const Objects&... objects) {
  std::array<PyObject*, 1 + sizeof...(objects)> places{nullptr, objects.ptr()...};
  const std::size_t count = sizeof...(objects) | PY_VECTORCALL_ARGUMENTS_OFFSET;
  return owned(PyObject_Vectorcall(function.ptr(), places.data() + 1, count, nullptr));
}

/// Runs the handlers of pending signals, so that Ctrl-C raises KeyboardInterrupt.
inline void heedSignals() {
  if (PyErr_CheckSignals() != 0) throw Raised{};
}

/// The engine may have cut a text in the middle of a character.
inline py::object toStr(const std::string& text) {
  return owned(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

/// A guess at the memory that an object holds, for the limits on tables and batches.
std::size_t bytesOf(py::handle object);

/// A solution or a cost.
struct Object {
  py::object value;

  bool operator==(const Object& other) const { return compare(other, Py_EQ); }
  bool operator<(const Object& other) const { return compare(other, Py_LT); }
  std::size_t heapBytes() const { return bytesOf(value); }

 private:
  bool compare(const Object& other, int relation) const {
    const int holds = PyObject_RichCompareBool(value.ptr(), other.value.ptr(), relation);
    if (holds < 0) throw Raised{};
    return holds == 1;
  }
};

struct Key {
  Object object;
  Py_hash_t hash;

  bool operator==(const Key& other) const { return object == other.object; }
  std::size_t heapBytes() const { return object.heapBytes(); }
};

}  // namespace backtrack::python

template <>
struct std::hash<backtrack::python::Key> {
  std::size_t operator()(const backtrack::python::Key& key) const { return key.hash; }
};
