#pragma once

#include "ir/program.h"
#include "runtime/process/term.h"

namespace txsc::process {

/// Whether every action of `handler` exits, or leads to `... [>> handler`, as a reset does. Only then is
/// `(P [>> handler) [>> handler` the same as `P [>> handler`: otherwise the outer one can disable the inner one.
bool exitsOrRearms(const ir::Program& program, const Term& handler);

}  // namespace txsc::process
