#include "tools/shell/line_editor.h"

#include <fmt/format.h>
#include <histedit.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <cstdlib>
#include <cwchar>
#include <set>

#include "runtime/connect/descriptor.h"
#include "tools/shell/output.h"
#include "tools/shell/words.h"

namespace txsc::shell {
namespace {

constexpr int historyLines = 1000;
constexpr std::string_view wordBreaks = " \t()!|,;=<>+*";

std::string historyPath() {
  const char* home = std::getenv("HOME");
  return home == nullptr ? "" : std::string(home) + "/.txsc_history";
}

}  // namespace

struct LineEditor::State {
  Vocabulary vocabulary;
  std::atomic<bool>& interrupted;
  EditLine* editor = el_init("txsc", stdin, stdout, stderr);
  History* past = history_init();
  HistEvent event{};

  static State& of(EditLine* editor) {
    State* state = nullptr;
    el_get(editor, EL_CLIENTDATA, &state);
    return *state;
  }

  /// After Ctrl-Z and `fg`, the terminal is as the user's shell has left it.
  static void reclaimTerminal(EditLine* editor) {
    termios settings{};
    int edits = 0;
    el_get(editor, EL_EDITMODE, &edits);
    if (edits == 0 || tcgetattr(STDIN_FILENO, &settings) != 0 || (settings.c_lflag & ICANON) == 0) return;
    el_set(editor, EL_PREP_TERM, 0);
    el_set(editor, EL_PREP_TERM, 1);
    el_set(editor, EL_REFRESH);
  }

  /// Ctrl-C reaches another thread, so it would not end libedit's own wait.
  static int readCharacter(EditLine* editor, wchar_t* character) {
    constexpr auto incomplete = static_cast<std::size_t>(-2);
    for (std::mbstate_t partial{}; !of(editor).interrupted;) {
      reclaimTerminal(editor);
      if (!connect::becomesReadable(STDIN_FILENO, std::chrono::milliseconds(50))) continue;
      char byte = 0;
      if (::read(STDIN_FILENO, &byte, 1) != 1) return 0;
      const std::size_t length = std::mbrtowc(character, &byte, 1, &partial);
      if (length <= 1) return 1;
      if (length != incomplete) partial = {};
    }
    return -1;
  }

  /// Adds what all matches have in common or, if that is nothing, lists them.
  static unsigned char complete(EditLine* editor, int /*key*/) {
    const LineInfo& line = *el_line(editor);
    const std::string_view typed(line.buffer, line.cursor);
    const std::string_view start = typed.substr(typed.find_last_of(wordBreaks) + 1);
    std::set<std::string> matches;
    for (std::string& word : of(editor).vocabulary(typed.substr(0, typed.size() - start.size())))
      if (word.starts_with(start)) matches.insert(std::move(word));
    if (matches.empty()) return CC_ERROR;

    const std::string& first = *matches.begin();
    std::string rest(first.begin() + std::ssize(start), std::ranges::mismatch(first, *matches.rbegin()).in1);
    if (matches.size() == 1 && !first.ends_with('(')) rest += ' ';
    if (!rest.empty()) return el_insertstr(editor, rest.c_str()) == 0 ? CC_REFRESH : CC_ERROR;
    fmt::print("\n{}\n", fmt::join(matches, "  "));
    return CC_REDISPLAY;
  }
};

LineEditor::LineEditor(Vocabulary vocabulary, std::atomic<bool>& interrupted) {
  std::setlocale(LC_CTYPE, "C.UTF-8");
  state_ = std::make_unique<State>(std::move(vocabulary), interrupted);
  history(state_->past, &state_->event, H_SETSIZE, historyLines);
  history(state_->past, &state_->event, H_SETUNIQUE, 1);
  history(state_->past, &state_->event, H_LOAD, historyPath().c_str());

  EditLine* editor = state_->editor;
  el_set(editor, EL_CLIENTDATA, state_.get());
  el_set(editor, EL_EDITOR, "emacs");
  el_set(editor, EL_PROMPT, +[](EditLine*) { return prompt; });
  el_set(editor, EL_HIST, history, state_->past);
  el_set(editor, EL_GETCFN, State::readCharacter);
  el_set(editor, EL_ADDFN, "complete", "Complete a command or a name", State::complete);
  for (const auto& [key, action] : {std::pair("^I", "complete"), std::pair("^R", "em-inc-search-prev"),
                                    std::pair("^W", "ed-delete-prev-word"), std::pair("\\e[3~", "ed-delete-next-char")})
    el_set(editor, EL_BIND, key, action, nullptr);
  el_source(editor, nullptr);
}

LineEditor::~LineEditor() {
  el_end(state_->editor);
  history_end(state_->past);
}

std::optional<std::string> LineEditor::read() {
  el_resize(state_->editor);
  int length = 0;
  const char* line = el_gets(state_->editor, &length);
  if (line == nullptr) {
    fmt::print("\n");
    return state_->interrupted.exchange(false) ? std::optional<std::string>("") : std::nullopt;
  }
  std::string text(trimmed(line));
  if (!text.empty()) {
    history(state_->past, &state_->event, H_ENTER, text.c_str());
    history(state_->past, &state_->event, H_SAVE, historyPath().c_str());
  }
  return text;
}

}  // namespace txsc::shell
