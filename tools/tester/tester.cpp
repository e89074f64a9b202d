#include "tools/tester/tester.h"

#include "runtime/report/console.h"
#include "runtime/report/printable.h"
#include "tools/tester/explore.h"
#include "tools/tester/listing.h"
#include "tools/tester/runs.h"
#include "tools/tester/terminal.h"

namespace txsc::tester {
namespace {

int carryOut(values::CompiledProgram compiled, const Arguments& arguments) {
  switch (arguments.command) {
    case Command::List: write(stdout, listing(*compiled.program)); return 0;
    case Command::Merge: return mergeResults(arguments);
    case Command::Explore:
    case Command::Generate: return conductExploration(compiled, arguments);
    case Command::Test:
    case Command::Step:
    case Command::Simulate:
    case Command::Verify: break;
  }
  return conductRuns(compiled, arguments);
}

}  // namespace

int main(values::CompiledProgram compiled, const std::string& origin, int argc, const char* const* argv) {
  std::variant<Arguments, int> parsed = parseArguments(origin, argc, argv);
  if (const int* status = std::get_if<int>(&parsed)) return *status;
  auto& arguments = std::get<Arguments>(parsed);

  values::Limits& limits = arguments.campaign.engine.evaluation;
  arguments.campaign.length.interrupted = limits.interrupt = &catchInterrupts();
  int status = 2;
  try {
    values::onLargeStack([&] { status = carryOut(compiled, arguments); }, limits);
  } catch (const values::LocatedError& error) {
    write(stderr, report::renderError(*compiled.program, error, takesColour(stderr)));
  } catch (const std::exception& error) {
    write(stderr, "error: " + report::printableLines(error.what()) + "\n");
  }
  return status;
}

}  // namespace txsc::tester
