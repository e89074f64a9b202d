// What `explore` and `generate` tell the user.
#pragma once

#include <string>

#include "runtime/explore/explore.h"

namespace txsc::tester {

/// `9 states, 12 transitions`. Scripts read it, so these words are the same for any number.
std::string countsOf(std::uint64_t states, std::uint64_t transitions);
std::string_view nameOf(explore::BoundHit::Kind bound);

/// The bounds that were hit, the parameters that were sampled, deadlocks, and the edges that were never taken.
std::string findings(const ir::Sources& sources, const explore::Exploration& exploration);
/// Step lines, which `verify` and `--replay` read, and the state that they lead to.
std::string renderTrace(const ir::Sources& sources, const explore::Trace& trace);

}  // namespace txsc::tester
