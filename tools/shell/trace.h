#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "runtime/report/trace_file.h"
#include "runtime/run/walk.h"

namespace txsc::shell {

/// The steps since a walk began. Step `n` leads to state `n`, from state `n - 1` unless the stepper had gone elsewhere,
/// so the states form a tree. The steps take no memory: they lie in a temporary file, until that is full.
class Trace : public run::Observer {
 public:
  using Number = std::uint64_t;
  using Visit = std::function<void(Number from, const run::Action& action, Number to)>;

  explicit Trace(run::Walk& walk);

  void step(const run::Step& step) override;
  void reorder(std::span<const run::Step> latest) override;
  void keep(const run::Roots& roots) override;
  /// Is given every line that is printed. A stepper's lines are its trace as they stand, so they are made only once.
  void printed(std::string_view lines);

  /// The steps that closed a test lie beyond it, until the next step.
  Number current() const { return current_; }
  Number highest() const { return highest_; }
  /// Stops at state 0.
  Number ancestor(std::uint64_t steps) const;
  /// Moves a stepper.
  void goTo(Number state);
  /// The steps from state 0 to `state`.
  void forEachStep(Number state, const Visit& visit);

 private:
  struct Remembered {
    Number number = 0;
    run::States states;
  };

  std::string path() const;
  bool isFull() const;
  /// The first state of the unbroken run of steps that ends in `state`, and the state that it came from.
  std::pair<Number, Number> branchOf(Number state) const { return *--branches_.upper_bound(state); }

  run::Walk& walk_;
  report::File file_;
  std::optional<report::TraceFile> wireOrder_;  ///< writes the file where the wire may reorder steps
  std::size_t printedBytes_ = 0;
  std::map<Number, Number> branches_{{1, 0}};
  std::array<Remembered, 64> latest_;  ///< other states are found by taking their steps again
  run::States retraced_;
  Number current_ = 0;
  Number highest_ = 0;
  bool wasRefused_ = false;
};

}  // namespace txsc::shell
