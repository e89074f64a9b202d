#pragma once

#include <compare>
#include <vector>

#include "runtime/run/walk.h"

namespace txsc::campaign::shrink {

using run::Action;
using run::Clock;
using run::Duration;
using values::Value;

/// An input to send, or an output or a silence to wait for.
struct Cue {
  Action action;
  bool isInput = false;
  Duration delay{};  ///< after the step before it, when it was recorded
};
using Script = std::vector<Cue>;

/// What may be done to the inputs of a candidate that the model no longer takes.
enum class Repairs { Any, OnlyRenaming };

/// What shrinking makes smaller, the first field first.
struct Size {
  std::size_t inputs = 0;
  std::size_t silences = 0;
  double weight = 0;  ///< of the inputs' values

  friend auto operator<=>(const Size&, const Size&) = default;
};

Size sizeOf(const ir::Program& program, const Script& script);
double weightOf(const ir::Program& program, Value value, ir::SortId sort);
/// Of all that a system gets to know: the inputs, and the silences between them.
std::uint64_t hashOf(const Script& script);
void keep(const run::Roots& roots, Script& script);

/// Calls `visit(field, sort)` for each field of a constructor's value; other values have none.
template <class Visit>
void forEachField(const ir::Program& program, Value value, ir::SortId sort, Visit visit) {
  if (program.sorts[sort].constructors.empty()) return;
  const std::vector<ir::Variable>& fields = program.constructors[values::constructorOf(value)].fields;
  for (std::size_t i = 0; i < fields.size(); ++i) visit(values::fieldsOf(value)[i], fields[i].sort);
}

/// Gives the value that takes the place of a part, or nothing to leave it and go on to its fields.
using Replacement = std::function<std::optional<Value>(Value, ir::SortId)>;
/// Visits the parts from left to right, each before its fields.
Action replaceParts(values::Evaluator& evaluator, Action action, const Replacement& replacement);

/// Keeps local values through the collections of a walk, while it lives.
class Rooted : public run::Observer {
 public:
  Rooted(run::Walk& walk, std::function<void(const run::Roots&)> keep) : walk_(walk), keep_(std::move(keep)) {
    walk.addObserver(*this);
  }
  ~Rooted() override { walk_.removeObserver(*this); }
  Rooted(const Rooted&) = delete;
  Rooted& operator=(const Rooted&) = delete;

  void keep(const run::Roots& roots) override { keep_(roots); }

 private:
  run::Walk& walk_;
  std::function<void(const run::Roots&)> keep_;
};

/// Ends the search from wherever it is.
struct Halt {
  bool isInterrupted;
};

struct Deadline {
  Clock::time_point time;
  const std::atomic<bool>* interrupted;

  /// The time that is left. Throws `Halt` if there is none.
  Duration check() const;
};

}  // namespace txsc::campaign::shrink
