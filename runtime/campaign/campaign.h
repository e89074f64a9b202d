// The entry to this folder: many runs at once, their failures grouped and shrunk, and their reports.
#pragma once

#include "runtime/campaign/options.h"
#include "runtime/report/results.h"

namespace txsc::campaign {

/// Carries out all runs, on threads of its own, and writes the trace. The results are those that one job would give.
/// If not even the first run can begin, it throws, and no file has changed. Later errors are findings.
report::Results conduct(values::CompiledProgram compiled, const Options& options);

/// Joins the results in some files of --json. Throws a `UsageError` that names the file at fault.
report::Results mergeFiles(const std::vector<std::string>& paths);

/// The sources of this tester, and the tester itself.
std::vector<std::string> filesOf(const ir::Program& program);
/// Throws unless each output can be written, and is neither an input nor another output. Empty paths do not count.
void checkOutputs(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs);
/// Writes all that it can, and then throws for the first that it could not.
void writeReports(const report::Results& results, const ReportPaths& paths);

}  // namespace txsc::campaign
