// Outcomes as text for a terminal.
#pragma once

#include <string>

#include "runtime/run/outcome.h"
#include "runtime/values/errors.h"

namespace txsc::report {

std::string_view nameOf(run::Verdict verdict);

/// `PASS`, or `FAIL at step 4: ...`, without a line end.
std::string verdictLine(const run::Outcome& outcome);
/// What was observed, what the model allowed in its place, and the states that it could be in. Empty for a PASS.
std::string explanation(const ir::Sources& sources, const run::Outcome& outcome, bool colour);
std::string renderState(const ir::Sources& sources, const run::PossibleState& state);
/// The start of the source text in `range`, as one printable line.
std::string excerptOf(const ir::Sources& sources, ir::SourceRange range);
std::string renderError(const ir::Program& program, const values::LocatedError& error, bool colour);

}  // namespace txsc::report
