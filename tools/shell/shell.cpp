#include "tools/shell/shell.h"

#include <unistd.h>

#include <csignal>
#include <iostream>

#include "runtime/report/results.h"
#include "tools/shell/commands.h"
#include "tools/shell/line_editor.h"
#include "tools/shell/session.h"
#include "tools/tester/terminal.h"

namespace txsc::shell {
namespace {

constexpr int statusErrors = 1, statusCouldNotRun = 2;

std::optional<std::string> readFromPipe() {
  tester::write(stdout, prompt);
  std::string line;
  if (std::getline(std::cin, line)) return line;
  tester::write(stdout, "\n");
  return std::nullopt;
}

int converse(Session& session) {
  Output out(stdout);
  greet(session, out);
  session.parameters.configure(out);

  const bool isTyped = isatty(STDIN_FILENO) != 0;
  std::optional<LineEditor> editor;
  if (isTyped && isatty(STDOUT_FILENO) != 0)
    editor.emplace([&](std::string_view before) { return vocabulary(session, before); }, session.interrupted);
  while (session.leaving == Session::Leaving::No) {
    session.interrupted = false;
    const std::optional<std::string> line = editor ? editor->read() : readFromPipe();
    if (!line) break;
    session.interrupted = false;
    session.execute(*line, out);
  }
  // Someone at a terminal has seen the mistake. Elsewhere it must not pass for success.
  if (session.missedRun && !isTyped && session.worst != run::Verdict::Fail) return statusCouldNotRun;
  return report::exitStatusOf(report::statusOf(session.worst));
}

}  // namespace

int main(std::vector<frontend::File> files) {
  int status = statusErrors;
  values::onLargeStack([&] {
    frontend::Compilation compilation = frontend::compile(files, {}, tester::takesColour(stderr));
    tester::write(stderr, compilation.diagnostics);
    if (!compilation.program) return;
    Session session({std::move(files), std::move(*compilation.program)}, tester::catchInterrupts());
    std::signal(SIGTERM, SIG_DFL);
    status = converse(session);
  });
  return status;
}

}  // namespace txsc::shell
