// A candidate is a recorded run with holes in it, so its outputs and the inputs that depend on them may no longer fit.
#pragma once

#include "runtime/campaign/shrink/renaming.h"

namespace txsc::campaign::shrink {

/// Fits the inputs of a script to a run that has gone another way.
class Repair {
 public:
  Repair(run::Walk& walk, Renaming::First first);

  void compare(const Action& recorded, const Action& actual) { renaming_.compare(recorded, actual); }
  std::optional<Action> fit(const Action& input) { return renaming_.fit(walk_, input); }
  /// An input of the same kind that the model takes now, with one part drawn anew if that is enough.
  std::optional<Action> redraw(const Action& input);

 private:
  std::optional<Action> graft(const Action& input, const Action& drawn);
  bool isAllowed(const Action& input) { return !walk_.after(walk_.states(), input).empty(); }

  run::Walk& walk_;
  Renaming renaming_;
  Rooted rooted_;
};

struct Rehearsal {
  Script script;           ///< a run of the model
  bool isFaithful = true;  ///< no input was left out or drawn anew
};

/// Plays a candidate, which the caller keeps, on the model alone, with the recorded outputs where those are allowed.
Rehearsal rehearse(run::Walk& walk, const Script& candidate, Renaming::First first, const Deadline& deadline);

}  // namespace txsc::campaign::shrink
