#pragma once

#include "runtime/campaign/options.h"
#include "runtime/campaign/shrink/renaming.h"

namespace txsc::campaign::shrink {

/// How long a trial waits. Nearly all trials pass, so none can afford a whole quiescence time at its end.
struct Pace {
  run::Timing timing;  ///< its quiescence is only how far the wire may have moved a line
  Duration answer{};   ///< for an output that the model owes
  Duration silence{};  ///< where the script has one
  Duration linger{};   ///< after the last input, for an output that the model does not owe
};

/// Plays a script, which the caller keeps, on a system, and repairs its inputs where the system goes another way. A
/// FAIL may be due to the haste, so it is only a hint.
run::Outcome tryOn(connect::Wire& wire, run::Walk& walk, const run::Links& links, const Script& script,
                   Renaming::First first, const Pace& pace, const Deadline& deadline);

}  // namespace txsc::campaign::shrink
