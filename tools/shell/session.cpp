#include "tools/shell/session.h"

#include <fmt/format.h>

#include <random>
#include <sstream>

#include "ir/encoding.h"
#include "runtime/report/console.h"
#include "runtime/report/files.h"
#include "tools/shell/commands.h"
#include "tools/shell/words.h"

namespace txsc::shell {
namespace {

constexpr unsigned deepestScript = 100;
/// Far above any script; it stops a device or a wrong file from filling the memory.
constexpr std::size_t largestFileMegabytes = 64;

void requireUtf8(std::string_view text, std::string_view origin) {
  for (const auto& wrong : {ir::findWideEncoding(text), ir::findStrayByte(text)})
    if (wrong) throw ClientError(fmt::format("{} is {}; save it as UTF-8", origin, wrong->name));
}

std::string readText(const std::string& path) {
  std::string text;
  try {
    text = report::readFile(path, largestFileMegabytes);
  } catch (const std::runtime_error& error) {
    throw ClientError(error.what());
  }
  requireUtf8(text, path);
  return std::string(ir::withoutByteOrderMark(text));
}

Modes modeOf(const Session& session) {
  if (!session.activity) return loaded;
  const run::Role role = session.activity->role();
  return role == run::Role::Tester ? testing : role == run::Role::Simulator ? simulating : stepping;
}

void requireMode(const Session& session, const Command& command) {
  if ((command.modes & modeOf(session)) != 0) return;
  std::vector<std::string_view> starts;
  for (const auto& [mode, start] : {std::pair(loaded, "`stop`"), std::pair(testing, "`tester`"),
                                    std::pair(simulating, "`simulator`"), std::pair(stepping, "`stepper`")})
    if ((command.modes & mode) != 0) starts.emplace_back(start);
  throw run::UsageError(
      fmt::format("NoOp : No action\n`{}` comes after {}", command.name(), fmt::join(starts, " or ")));
}

void carryOut(Session& session, const Command& command, const CommandLine& line, Output& out) {
  requireMode(session, command);
  std::string arguments = line.input.empty() ? std::string(line.arguments) : readText(line.input);
  std::ranges::replace(arguments, '\n', ' ');
  std::optional<Output> file;
  if (!line.output.empty()) file.emplace(line.output, line.appends);
  Output& target = file ? *file : out;
  command.carryOut(session, trimmed(arguments), target);
  target.sayRendered("");
}

void reportFailedSystems(Session& session) {
  for (auto& [name, system] : session.systems) {
    const std::optional<std::string> ending = system.ending();
    if (!ending || ending == "exited with status 0" || !session.reportedSystems.insert(name).second) continue;
    Output(stderr).say(trimmed(fmt::format("system {} {}\n{}", name, *ending, system.output())));
  }
}

}  // namespace

Session::Session(Specification loaded, std::atomic<bool>& interrupt)
    : interrupted(interrupt),
      specification(std::move(loaded)),
      calculator(specification, {.interrupt = &interrupt}),
      seed(std::random_device()()),
      random(seed),
      timers{{"global", std::chrono::system_clock::now()}} {}

bool Session::execute(std::string_view text, Output& out) {
  const Command* command = nullptr;
  try {
    requireUtf8(text, "the input");
    const CommandLine line = parseCommandLine(text);
    if (line.name.empty()) return true;
    command = findCommand(line.name);
    if (command == nullptr)
      throw ClientError(fmt::format("unrecognized command `{}` (enter 'help' for help)", line.name));
    carryOut(*this, *command, line, out);
    reportFailedSystems(*this);
    return true;
  } catch (const ClientError& error) {
    Output(stderr).say(error.what());
  } catch (const values::Interrupted&) {
    out.say("interrupted");
  } catch (const values::LocatedError& error) {
    out.sayRendered(report::renderError(specification.program(), error, out.takesColour()));
  } catch (const std::runtime_error& error) {
    out.say(error.what());
  }
  reportFailedSystems(*this);
  missedRun |= command == nullptr || command->leadsToVerdict;
  return command != nullptr;
}

void Session::runScript(const std::string& path, Output& out) {
  if (openScripts == deepestScript) {
    leaving = Leaving::AllScripts;
    throw ClientError(fmt::format("{} is the {}th script inside another; does it run itself?", path, deepestScript));
  }
  std::istringstream script(readText(path));
  ++openScripts;
  for (std::string line; leaving == Leaving::No && !interrupted && std::getline(script, line) && execute(line, out);) {
  }
  --openScripts;
  if (leaving == Leaving::Script || (leaving == Leaving::AllScripts && openScripts == 0)) leaving = Leaving::No;
}

}  // namespace txsc::shell
