#pragma once

#include "runtime/run/outcome.h"

namespace txsc::run {

/// Why `states` do not allow `observed`, which is null if nothing could be decoded. `alternatives` are the labels that
/// could have come in its place.
Refusal explain(Engine& engine, States states, const Labels& alternatives, const Action* observed);

std::string describeValue(Engine& engine, process::Value value, ir::SortId sort);
PossibleState describeState(Engine& engine, const process::Term* state);

/// The start and the end of a long text, made printable.
std::string abridge(std::string_view text, std::size_t most = 400);

}  // namespace txsc::run
