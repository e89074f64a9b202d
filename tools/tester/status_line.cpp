#include "tools/tester/status_line.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "runtime/report/summary.h"
#include "tools/tester/terminal.h"

namespace txsc::tester {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view eraseLine = "\r\x1b[K";

bool canRedraw() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

StatusLine::StatusLine() : isLive_(canRedraw()), sharesScreen_(isatty(STDOUT_FILENO) != 0) {}

campaign::Listener StatusLine::listener() {
  campaign::Listener listener{.lines = std::bind_front(&StatusLine::showLines, this),
                              .shrinking = std::bind_front(&StatusLine::showShrinking, this)};
  if (isLive_) listener.progress = std::bind_front(&StatusLine::showProgress, this);
  return listener;
}

void StatusLine::notify(const std::string& message) {
  const std::lock_guard lock(mutex_);
  if (std::ranges::find(notices_, message) != notices_.end()) return;
  notices_.push_back(message);
  clear();
  write(stderr, ir::printable(message) + "\n");
}

void StatusLine::clear() {
  const std::lock_guard lock(mutex_);
  if (std::exchange(isDrawn_, false)) write(stderr, eraseLine);
}

void StatusLine::showLines(std::string_view lines) {
  const std::lock_guard lock(mutex_);
  if (sharesScreen_) clear();
  write(stdout, lines);
}

void StatusLine::showProgress(const campaign::Progress& progress) {
  if (!isDue(100ms)) return;
  const double seconds = report::secondsOf(progress.elapsed);
  std::string text =
      fmt::format("{:.0f} s, {}, {:.0f} steps/s, coverage {}/{}", seconds, report::counted(progress.steps, "step"),
                  static_cast<double>(progress.steps) / seconds, progress.covered, progress.points);
  if (progress.tests > 1) text += fmt::format(", {}/{} runs", progress.testsDone, progress.tests);
  if (progress.failures > 0) text += fmt::format(", {} failed", progress.failures);
  draw(text);
}

void StatusLine::showShrinking(const campaign::ShrinkProgress& progress) {
  if (!isDue(progress.restarts == 0 ? 0ms : isLive_ ? 100ms : 5000ms)) return;
  const std::string text =
      progress.restarts == 0
          ? fmt::format("shrinking {}", report::counted(progress.inputsBefore, "input"))
          : fmt::format("shrinking: {} of {} left, {}, {:.0f} s", progress.inputs,
                        report::counted(progress.inputsBefore, "input"), report::counted(progress.restarts, "restart"),
                        report::secondsOf(progress.elapsed));
  if (isLive_)
    draw(text);
  else
    write(stderr, text + "\n");
}

bool StatusLine::isDue(run::Duration pause) {
  const run::Clock::time_point now = run::Clock::now();
  if (now - lastShown_ < pause) return false;
  lastShown_ = now;
  return true;
}

/// A line that wraps could not be erased.
void StatusLine::draw(const std::string& text) {
  winsize size{};
  const std::size_t columns = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
  const std::lock_guard lock(mutex_);
  write(stderr, std::string(eraseLine) + text.substr(0, columns - 1));
  isDrawn_ = true;
}

}  // namespace txsc::tester
