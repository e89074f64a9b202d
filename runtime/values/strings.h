// Strings of code points, kept in UTF-8. No operand is a failure or open.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "ir/regex.h"
#include "runtime/values/heap.h"

namespace txsc::values {

Value makeString(Heap& heap, std::string_view utf8);
/// Valid until the next collection.
std::string_view textOf(Value string);
/// In characters.
inline std::size_t lengthOf(Value string) { return reinterpret_cast<const TxscString&>(cellOf(string)).characters; }

/// One allocation. A long result has room to grow at both ends, so that building a text bit by bit takes linear time.
Value concatenate(Heap& heap, Values parts);
/// The String for `part`, which lies within the text of `whole`. A long one shares its bytes.
Value substring(Heap& heap, Value whole, std::string_view part);

/// Takes the first character off `utf8`, which is not empty. Bytes that are not UTF-8 give U+FFFD.
char32_t takeCharacter(std::string_view& utf8);
void appendCharacter(char32_t character, std::string& utf8);
std::u32string charactersOf(std::string_view utf8);

/// The bytes in the longest prefix of `text` whose characters are all in `set`, or all outside it.
std::size_t prefixBytes(std::string_view text, std::string_view set, bool inside);
/// Where the text leads from `state`, if anywhere.
std::optional<std::uint32_t> stateAfter(const ir::Automaton& automaton, std::uint32_t state, std::string_view utf8);
/// Whether the whole text matches.
bool matches(const ir::Automaton& automaton, std::string_view utf8);

/// Finds characters by their place: at once in ASCII, and otherwise from the place of the last one that was asked for.
class CharacterCursor {
 public:
  /// The bytes of the character; `place` is below the length.
  std::string_view find(Value string, std::size_t place);

 private:
  Value string_;
  std::size_t place_ = 0;
  std::size_t offset_ = 0;
};

}  // namespace txsc::values
