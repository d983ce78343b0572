// Records a search as the JSON that the explorer page reads. apps/explorer/recording.js gives the
// format.
#pragma once

#include "following/follower.hpp"
#include "page/json_store.hpp"
#include "page/view_recorder.hpp"

#include <backtrack/pictures/json.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::pictures {

inline constexpr std::uint64_t maxRecordedTries = 1'000'000;
inline constexpr std::size_t maxRecordedBytes = 15'000'000;

/// The page, before and after the recording. The build makes them from apps/explorer.
extern const std::string_view explorerOpening;
extern const std::string_view explorerClosing;

class Recorder final : public Follower {
 public:
  explicit Recorder(const WatchedSearch& search);

  void finish(Ending ending);
  std::string page() const;

  /// What is left out.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  struct Try {
    std::size_t depth;
    Fate fate;
    std::uint32_t move;        // among `moves_`
    std::uint32_t remark = 0;  // among `texts_`, of which the first is empty

    /// The page takes the depth and the fate as one number.
    std::size_t kind() const { return depth * fateCount + static_cast<std::size_t>(fate); }
  };

  struct Queued {
    std::uint64_t id;
    runtime::AnyValue priority;
  };

  void follow(Event event) override;
  void followQueue(const QueueStep& step) override;
  void beginTry(Fate fate);
  void judgeTry(Event event);
  void recordNode();
  void recordFacts();
  Json queueAsJson() const;

  std::vector<std::string> notes_;
  JsonStore store_;
  JsonStore::Table moves_;
  JsonStore::Table facts_;
  ViewRecorder views_{store_};
  std::vector<Try> tries_;  // by id
  Json factsOfTries_ = Json::array();
  Json causes_ = Json::array();
  Json weights_ = Json::array();
  Json improvements_ = Json::array();
  Json closingSteps_ = Json::array();  // which lead from a round's end back to the top
  Json goal_;
  bool provesOptimum_ = false;

  std::vector<Queued> queued_;
  Json exits_ = Json::array();
};

}  // namespace backtrack::pictures
