#include <fmt/core.h>

#include "runtime/campaign/campaign.h"
#include "runtime/report/files.h"
#include "runtime/report/formats.h"

namespace txsc::campaign {

report::Results mergeFiles(const std::vector<std::string>& paths) {
  std::optional<report::Results> all;
  for (const std::string& path : paths) {
    try {
      report::Results results = report::fromJson(report::readFile(path));
      if (all)
        report::merge(*all, std::move(results));
      else
        all = std::move(results);
    } catch (const run::UsageError& error) {
      throw run::UsageError(fmt::format("cannot merge {}: {}", path, error.what()));
    }
  }
  if (!all) throw run::UsageError("there is nothing to merge");
  all->isMerged = true;
  return std::move(*all);
}

std::vector<std::string> filesOf(const ir::Program& program) {
  std::vector<std::string> paths{"/proc/self/exe"};
  for (const ir::Source& source : program.sources) paths.push_back(source.path);
  return paths;
}

void checkOutputs(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs) {
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    if (output->empty()) continue;
    const auto isSame = [&](const std::string& other) { return !other.empty() && report::isSameFile(*output, other); };
    if (std::ranges::any_of(inputs, isSame))
      throw run::UsageError(fmt::format("{} is an input of this call, and would be overwritten", *output));
    if (std::any_of(outputs.begin(), output, isSame))
      throw run::UsageError(fmt::format("{} is named for two outputs", *output));
    report::requireWritable(*output);
  }
}

void writeReports(const report::Results& results, const ReportPaths& paths) {
  std::exception_ptr problem;
  for (const auto& [path, render] : {std::pair(paths.json, &report::toJson), std::pair(paths.junit, &report::toJunit),
                                     std::pair(paths.html, &report::toHtml)}) {
    try {
      if (!path.empty()) report::replaceFile(path, render(results));
    } catch (const std::runtime_error&) {
      if (!problem) problem = std::current_exception();
    }
  }
  if (problem) std::rethrow_exception(problem);
}

}  // namespace txsc::campaign
