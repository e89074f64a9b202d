#pragma once

#include "runtime/run/outcome.h"

namespace txsc::run {

/// The part of a guard that `observed` does not meet, with the values that it met there. Of several guards, it is the
/// one that held for longest.
std::optional<Difference> findUnmetCondition(Engine& engine, States states, const Action& observed);

}  // namespace txsc::run
