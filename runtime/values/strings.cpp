#include "runtime/values/strings.h"

#include <algorithm>
#include <boost/nowide/utf/utf.hpp>
#include <cstdint>
#include <iterator>
#include <limits>

#include "ir/utf8.h"
#include "runtime/values/cells.h"
#include "runtime/values/errors.h"

namespace txsc::values {
namespace {

using Utf8 = boost::nowide::utf::utf_traits<char>;

/// Up to these sizes, copying is cheaper than sharing.
constexpr std::size_t longestCopiedPart = 32, longestFlatConcatenation = 256;

bool isAscii(Value string) { return lengthOf(string) == layoutOf<TxscString>(string).bytes; }

std::size_t countCharacters(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return Utf8::is_lead(byte); });
}

TxscString headerOf(Kind kind, std::size_t bytes, std::size_t characters) {
  if (bytes > std::numeric_limits<std::uint32_t>::max()) throw Undecided({}, "a string takes more than 4 GB");
  return {{0, shapeOf(kind)}, static_cast<std::uint32_t>(bytes), static_cast<std::uint32_t>(characters)};
}

/// Its bytes are still to be written.
TxscString* makeFlat(Heap& heap, std::size_t bytes, std::size_t characters) {
  return new (heap.allocate(sizeof(TxscString) + wholeWords(bytes)))
      TxscString(headerOf(Kind::FlatString, bytes, characters));
}

char* bytesOf(Value owner) { return reinterpret_cast<char*>(&cellOf(owner)); }

char* copyTexts(Values parts, char* out) {
  for (const Value part : parts) out = std::ranges::copy(textOf(part), out).out;
  return out;
}

std::size_t totalBytes(Values parts) {
  std::size_t bytes = 0;
  for (const Value part : parts) bytes += layoutOf<TxscString>(part).bytes;
  return bytes;
}

/// Writes the other parts around `middle` in its own buffer, if the bytes there are free.
bool growInPlace(Values before, Value middle, Values after, Slice& result) {
  if (kindOf(cellOf(middle)) != Kind::Slice) return false;
  const Slice& slice = layoutOf<Slice>(middle);
  if (kindOf(cellOf(slice.owner)) != Kind::Buffer) return false;
  auto& buffer = layoutOf<Buffer>(slice.owner);
  const std::size_t front = totalBytes(before), back = totalBytes(after), end = slice.offset + slice.string.bytes;
  if (front > 0 && (slice.offset != buffer.usedBegin || front > slice.offset - sizeof(Buffer))) return false;
  if (back > 0 && (end != buffer.usedEnd || back > buffer.size - end)) return false;

  buffer.usedBegin -= front;
  buffer.usedEnd += back;
  result.owner = slice.owner;
  result.offset = slice.offset - front;
  copyTexts(before, bytesOf(slice.owner) + result.offset);
  copyTexts(after, bytesOf(slice.owner) + end);
  return true;
}

}  // namespace

Value makeString(Heap& heap, std::string_view utf8) {
  TxscString* flat = makeFlat(heap, utf8.size(), countCharacters(utf8));
  std::ranges::copy(utf8, reinterpret_cast<char*>(flat + 1));
  return tagged(flat);
}

std::string_view textOf(Value string) {
  const auto& header = layoutOf<TxscString>(string);
  if (kindOf(header.cell) == Kind::FlatString) return {reinterpret_cast<const char*>(&header + 1), header.bytes};
  const auto& slice = layoutOf<Slice>(string);
  return {bytesOf(slice.owner) + slice.offset, header.bytes};
}

Value concatenate(Heap& heap, Values parts) {
  const std::size_t bytes = totalBytes(parts);
  std::size_t characters = 0;
  for (const Value part : parts) characters += lengthOf(part);
  if (bytes <= longestFlatConcatenation) {
    TxscString* flat = makeFlat(heap, bytes, characters);
    copyTexts(parts, reinterpret_cast<char*>(flat + 1));
    return tagged(flat);
  }

  const auto longest = std::ranges::max_element(parts, {}, lengthOf);
  if (textOf(*longest).size() == bytes) return *longest;
  Slice slice{headerOf(Kind::Slice, bytes, characters)};
  if (growInPlace({parts.begin(), longest}, *longest, {longest + 1, parts.end()}, slice)) {
    return tagged(new (heap.allocate(sizeof slice)) Slice(slice));
  }

  const std::size_t margin = bytes / 2;
  const std::size_t size = wholeWords(sizeof(Buffer) + margin + bytes + margin);
  char* memory = heap.allocate(sizeof slice + size);
  slice.offset = sizeof(Buffer) + margin;
  slice.owner =
      tagged(new (memory + sizeof slice) Buffer{{0, shapeOf(Kind::Buffer)}, slice.offset, slice.offset + bytes, size});
  copyTexts(parts, bytesOf(slice.owner) + slice.offset);
  return tagged(new (memory) Slice(slice));
}

Value substring(Heap& heap, Value whole, std::string_view part) {
  const std::string_view text = textOf(whole);
  if (part.size() == text.size()) return whole;
  if (part.size() <= longestCopiedPart) return makeString(heap, part);

  std::size_t characters = part.size();
  if (!isAscii(whole)) {
    // Counting the shorter side keeps a parser that drops its input bit by bit linear.
    characters = part.size() < text.size() / 2 ? countCharacters(part)
                                               : lengthOf(whole) - countCharacters({text.begin(), part.begin()}) -
                                                     countCharacters({part.end(), text.end()});
  }
  const Value owner = kindOf(cellOf(whole)) == Kind::Slice ? layoutOf<Slice>(whole).owner : whole;
  const auto offset = static_cast<std::uint64_t>(part.data() - bytesOf(owner));
  return tagged(new (heap.allocate(sizeof(Slice)))
                    Slice{headerOf(Kind::Slice, part.size(), characters), owner, offset});
}

char32_t takeCharacter(std::string_view& utf8) {
  const auto first = static_cast<unsigned char>(utf8.front());
  if (first >= 0x80) return ir::takeCharacter(utf8).value_or(U'\uFFFD');
  utf8.remove_prefix(1);
  return first;
}

void appendCharacter(char32_t character, std::string& utf8) { Utf8::encode(character, std::back_inserter(utf8)); }

std::u32string charactersOf(std::string_view utf8) {
  std::u32string characters;
  while (!utf8.empty()) characters += takeCharacter(utf8);
  return characters;
}

std::size_t prefixBytes(std::string_view text, std::string_view set, bool inside) {
  for (std::string_view rest = text; !rest.empty();) {
    const char* start = rest.begin();
    takeCharacter(rest);
    // In UTF-8, the bytes of a character never match inside another.
    const bool inSet = set.find(std::string_view(start, rest.begin())) != std::string_view::npos;
    if (inSet != inside) return start - text.begin();
  }
  return text.size();
}

std::optional<std::uint32_t> stateAfter(const ir::Automaton& automaton, std::uint32_t state, std::string_view utf8) {
  while (!utf8.empty()) {
    const char32_t character = takeCharacter(utf8);
    const std::vector<ir::Automaton::Transition>& transitions = automaton.states[state].transitions;
    const auto transition = std::ranges::lower_bound(
        transitions, character, {}, [](const ir::Automaton::Transition& each) { return each.characters.last; });
    if (transition == transitions.end() || character < transition->characters.first) return std::nullopt;
    state = transition->target;
  }
  return state;
}

bool matches(const ir::Automaton& automaton, std::string_view utf8) {
  const std::optional<std::uint32_t> end = stateAfter(automaton, 0, utf8);
  return end && automaton.states[*end].accepting;
}

std::string_view CharacterCursor::find(Value string, std::size_t place) {
  const std::string_view text = textOf(string);
  if (isAscii(string)) return text.substr(place, 1);

  const auto nextLead = [&](std::size_t from) {
    return static_cast<std::size_t>(std::find_if(text.begin() + from, text.end(), Utf8::is_lead) - text.begin());
  };
  if (string.bits != string_.bits || place < place_ / 2) {
    string_ = string;
    place_ = 0;
    offset_ = nextLead(0);
  }
  for (; place_ < place; ++place_) offset_ = nextLead(offset_ + 1);
  while (place_ > place) {
    if (Utf8::is_lead(text[--offset_])) --place_;
  }
  return text.substr(offset_, nextLead(offset_ + 1) - offset_);
}

}  // namespace txsc::values
