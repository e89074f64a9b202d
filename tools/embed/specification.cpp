#include <fmt/core.h>

#include "ir/formats.h"
#include "runtime/campaign/campaign.h"
#include "runtime/report/formats.h"
#include "tools/embed/call.h"
#include "tools/embed/contents.h"
#include "tools/licences/licences.h"

namespace txsc::inline embed {
namespace {

using report::Status;

std::string explanationOf(const report::Results& results) {
  std::string text;
  for (const report::Finding& finding : results.findings) text += report::toText(results, finding, false);
  return text;
}

std::vector<std::string> traceOf(const report::Results& results) {
  std::vector<std::string> lines;
  if (results.findings.empty()) return lines;
  for (const report::TraceStep& step : results.findings.front().trace) {
    const char* mark = step.direction == run::Direction::In    ? "IN: "
                       : step.direction == run::Direction::Out ? "OUT: "
                                                               : "";
    lines.push_back(fmt::format("{:.>6}: {}{}", step.number, mark, step.action));
  }
  return lines;
}

Result conduct(const Specification::Contents& contents, const Options& given, run::Role role,
               const std::vector<System>& systems = {}, const std::vector<std::string>& logs = {}) {
  return contents.guarded([&] {
    Call call(contents.program, given, role, systems);
    call.options.logs = logs;
    const report::Results results = campaign::conduct(contents.compiled(), call.options);
    campaign::writeReports(results, call.options.reports);
    const auto [status, line] = report::conclude(results);
    if (status == Status::Error) throw Error(explanationOf(results));
    return Result{.verdict = status == Status::Pass   ? Verdict::Pass
                             : status == Status::Fail ? Verdict::Fail
                                                      : Verdict::Inconclusive,
                  .line = line,
                  .explanation = explanationOf(results),
                  .trace = traceOf(results),
                  .summary = report::summary(results),
                  .seed = call.options.seed,
                  .steps = results.totals.steps};
  });
}

}  // namespace

Specification::Specification(const TxscModule& module, const char* origin) {
  // All libraries of a program share the runtime of the first.
  if (module.version != TXSC_ABI_VERSION || !std::string_view(origin).starts_with("txsc " TXSC_VERSION "\n"))
    throw Error("this program joins libraries from different versions of txsc; compile them all with one");
  contents_ = std::make_shared<const Contents>(
      Contents{ir::deserialise({module.program, module.programBytes}), &module, origin});
}

Result Specification::test(const Options& options) const { return conduct(*contents_, options, run::Role::Tester); }

Result Specification::test(const Options& options, const std::vector<System>& systems) const {
  if (systems.empty()) throw Error("there is no system to test");
  return conduct(*contents_, options, run::Role::Tester, systems);
}

Result Specification::step(const Options& options) const { return conduct(*contents_, options, run::Role::Alone); }

Result Specification::verify(const Options& options, const std::vector<std::string>& logs) const {
  if (logs.empty()) throw Error("there is no log to verify");
  return conduct(*contents_, options, run::Role::Alone, {}, logs);
}

std::string Specification::version() const { return contents_->origin; }

std::string_view Specification::licences() { return licences::text(); }

}  // namespace txsc::inline embed
