#pragma once

#include <unordered_set>

#include "runtime/campaign/evidence.h"
#include "runtime/campaign/shrink/trial.h"

namespace txsc::campaign::shrink {

/// Holds the smallest script that is known to fail, and tells whether a candidate is a better one: by the model if it
/// can, and otherwise by a restart of the system. Its functions throw `Halt` when the time for them is up.
class Oracle {
 public:
  Oracle(run::Engine& engine, const Options& options, Duration time, bool keepsLikeness, const Evidence& failure);

  /// Goes back to the recorded failure, and finds the quickest pace at which it comes again. False if it does not.
  bool reproduce();
  /// True if the candidate, or the start of it, is the best script from now on.
  bool offer(Script candidate, Repairs repairs);
  /// Replays the best script as --replay would. If that does not fail, later trials take more time.
  std::optional<Evidence> confirm();

  run::Walk& walk() { return walk_; }
  const Deadline& deadline() const { return deadline_; }
  const Script& best() const { return best_; }
  const Size& size() const { return size_; }
  /// Counts the changes of the best script.
  std::uint64_t version() const { return version_; }
  ShrinkProgress progress() const { return {Clock::now() - started_, inputsBefore_, size_.inputs, restarts_}; }

 private:
  System launch();
  Pace pace() const;
  Duration waitsOfReplay() const;
  bool fails(const Script& script, bool mustBeSmaller, Renaming::First first = Renaming::First::Renamed);
  bool isWanted(const run::Outcome& outcome) const;
  Script recordedScript() const;
  void adopt(Script script, const run::Refusal& refusal, Duration lateness);

  const Options& options_;
  const Evidence& failure_;
  bool keepsLikeness_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point end_;
  Deadline deadline_;  ///< of the search, which leaves time to confirm
  std::atomic<bool> neverStopped_ = false;
  run::RandomStrategy strategy_;
  run::Walk walk_;
  Recorder recorder_;
  Script best_;
  Rooted rooted_;
  Size size_;
  std::uint64_t version_ = 0;
  std::unordered_set<std::uint64_t> tried_;
  std::size_t inputsBefore_ = 0;
  std::uint64_t restarts_ = 0;

  bool seeksSilence_ = false;
  Duration lateness_{};  ///< of the best script's failure, after its last input
  Duration slowestAnswer_{};
  int leastCaution_ = 1;
  int caution_ = 1;  ///< stretches all short waits
  int tries_ = 1;    ///< for each candidate; more where the failure comes only now and then
};

}  // namespace txsc::campaign::shrink
