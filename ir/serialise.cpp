// Every struct is its fields in order, and every number a LEB128; the whole is compressed with Zstandard. Writer and
// reader come from the same build.
#include <zstd.h>

#include <boost/pfr/core.hpp>
#include <stdexcept>
#include <utility>

#include "ir/formats.h"

namespace txsc::ir {
namespace {

constexpr int compressionLevel = 6;

class Writer {
 public:
  std::string bytes;

  template <class Value>
    requires std::is_scalar_v<Value>
  void write(Value value) {
    auto rest = static_cast<std::uint64_t>(value);
    for (; rest >= 0x80; rest >>= 7) bytes += static_cast<char>(rest | 0x80);
    bytes += static_cast<char>(rest);
  }
  template <class Entity>
  void write(Id<Entity> id) {
    write(static_cast<std::uint32_t>(id.index + 1));
  }
  void write(const std::string& text) {
    write(text.size());
    bytes += text;
  }
  /// As distances, which repeat and so compress, where offsets do not.
  void write(SourceRange range) {
    write(range.source);
    write(range.begin - std::exchange(lastBegin_, range.begin));
    write(range.end - range.begin);
  }
  /// As runs of consecutive numbers, which is how nearly every call passes its channels on.
  void write(const std::vector<std::uint32_t>& numbers) {
    write(numbers.size());
    for (std::size_t first = 0, end = 0; first < numbers.size(); first = end) {
      for (end = first + 1; end < numbers.size() && numbers[end] == numbers[end - 1] + 1;) ++end;
      write(numbers[first]);
      write(end - first);
    }
  }
  template <class Element>
  void write(const std::vector<Element>& elements) {
    write(elements.size());
    for (const Element& element : elements) write(element);
  }
  template <class Value>
  void write(const std::optional<Value>& value) {
    write(value.has_value());
    if (value) write(*value);
  }
  template <class... Cases>
  void write(const std::variant<Cases...>& value) {
    write(value.index());
    std::visit([this](const auto& held) { this->write(held); }, value);
  }
  template <class Struct>
    requires std::is_aggregate_v<Struct>
  void write(const Struct& value) {
    boost::pfr::for_each_field(value, [this](const auto& field) { this->write(field); });
  }

 private:
  std::uint32_t lastBegin_ = 0;
};

}  // namespace

std::string serialise(const Program& program) {
  Writer writer;
  writer.write(program);
  std::string packed(ZSTD_compressBound(writer.bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress(packed.data(), packed.size(), writer.bytes.data(), writer.bytes.size(), compressionLevel);
  if (ZSTD_isError(size) != 0)
    throw std::runtime_error(std::string("cannot pack the model: ") + ZSTD_getErrorName(size));
  packed.resize(size);
  return packed;
}

}  // namespace txsc::ir
