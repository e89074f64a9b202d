#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "ir/program.h"
#include "runtime/solve/language.h"

namespace txsc::solve {

/// Works out what a condition on a string operation asks of its operand, and remembers the answers.
class Languages {
 public:
  explicit Languages(const ir::Program& program);

  /// Forgets what it worked out, if that is much. The languages of regexes stay. Says whether it did.
  bool refresh();

  const Language* anything() const { return &anything_; }
  const Language* of(ir::RegexId regex);
  const Language* only(std::string_view text);
  const Language* complement(const Language* language);
  /// Gives `left` itself if `right` holds all of it, and null if its automaton is too large.
  const Language* intersection(const Language* left, const Language* right);
  /// The strings `s` with `at(s, place)` in `language`.
  const Language* beforeAt(const Language* language, std::uint32_t place);
  /// The strings `s` with `prefix ++ s ++ suffix` in `language`, or at the start of one of its strings if `goesOn`.
  const Language* beforeConcat(const Language* language, std::string_view prefix, std::string_view suffix, bool goesOn);
  /// The strings whose longest prefix of characters inside `set`, or outside it, is in `language`.
  const Language* beforeTake(const Language* language, std::string_view set, bool inside);
  /// The strings that are in `language` without that prefix.
  const Language* beforeDrop(const Language* language, std::string_view set, bool inside);

 private:
  enum class Operation { Only, Complement, Intersection, At, Concat, Take, Drop };
  using Key = std::tuple<Operation, const Language*, const Language*, std::uint32_t, std::string, std::string>;

  template <class Make>
  const Language* remembered(Key key, const Make& make);
  const Language* keep(const ir::Automaton& automaton, std::uint32_t start = 0);

  const ir::Program& program_;
  Language anything_;
  std::vector<std::unique_ptr<Language>> regexes_;
  std::vector<std::unique_ptr<Language>> derived_;
  std::map<Key, const Language*> answers_;
  std::size_t statesKept_ = 0;
};

}  // namespace txsc::solve
