#include "tools/tester/runs.h"

#include <fmt/core.h>

#include <random>

#include "runtime/campaign/campaign.h"
#include "runtime/report/formats.h"
#include "tools/tester/command_text.h"
#include "tools/tester/status_line.h"
#include "tools/tester/terminal.h"

namespace txsc::tester {
namespace {

using report::Status;

run::Role roleOf(Command command) {
  return command == Command::Test       ? run::Role::Tester
         : command == Command::Simulate ? run::Role::Simulator
                                        : run::Role::Alone;
}

/// The worst comes last, next to the verdict.
void showFindings(const report::Results& results) {
  for (auto finding = results.findings.rbegin(); finding != results.findings.rend(); ++finding) {
    std::FILE* stream = finding->first.status == Status::Error ? stderr : stdout;
    write(stream, report::toText(results, *finding, takesColour(stream)));
  }
}

/// Neither a report nor the terminal is left out because the other cannot be written, but then there is no verdict.
int present(const report::Results& results, const campaign::ReportPaths& paths, const std::string& statistics) {
  std::exception_ptr problem;
  try {
    campaign::writeReports(results, paths);
  } catch (const std::runtime_error&) {
    problem = std::current_exception();
  }
  showFindings(results);
  if (results.tests.size() == 1 && results.passed == 1 && !results.tests.front().reason.empty())
    write(stderr, results.tests.front().reason + "\n");
  write(stderr, report::summary(results) + statistics);
  if (problem) std::rethrow_exception(problem);
  const report::Conclusion conclusion = report::conclude(results);
  if (conclusion.status != Status::Error) write(stdout, conclusion.line + "\n");
  return report::exitStatusOf(conclusion.status);
}

}  // namespace

int conductRuns(values::CompiledProgram compiled, const Arguments& arguments) {
  const ir::Program& program = *compiled.program;
  StatusLine status;
  campaign::Options options = arguments.campaign;
  options.setup = run::select(program, arguments.selection, roleOf(arguments.command));
  options.logs = arguments.files;
  options.seed = arguments.seed ? *arguments.seed : std::random_device()();
  options.showsSteps = !arguments.quiet;
  options.listener = status.listener();
  options.commandLine = shellCommand(ownCommandLine());
  options.replayCommand = std::bind_front(replayCommand, std::cref(program), std::cref(arguments), options.setup);
  campaign::SystemOptions systems = arguments.systems;
  systems.wire.notify = [&](const std::string& message) { status.notify(message); };
  campaign::provideSystems(program, systems, options);

  if (arguments.command != Command::Verify) write(stderr, fmt::format("seed {}\n", options.seed));
  const report::Results results = campaign::conduct(compiled, options);
  status.clear();
  return present(results, options.reports, arguments.stats ? report::statistics(program, results.totals) : "");
}

int mergeResults(const Arguments& arguments) {
  const campaign::ReportPaths& paths = arguments.campaign.reports;
  if (!arguments.campaign.trace.empty()) throw run::UsageError("--trace does not go with `merge`");
  campaign::checkOutputs({paths.json, paths.junit, paths.html}, arguments.files);
  return present(campaign::mergeFiles(arguments.files), paths, "");
}

}  // namespace txsc::tester
