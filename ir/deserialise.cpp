// Reads what serialise.cpp writes. It is a file of its own, so that no tester or library carries the compressor.
#include <zstd.h>

#include <boost/mp11/algorithm.hpp>
#include <boost/pfr/core.hpp>
#include <memory>
#include <stdexcept>

#include "ir/formats.h"

namespace txsc::ir {
namespace {

void require(bool intact) {
  if (!intact) throw std::runtime_error("the model inside this tester is damaged");
}

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  template <class Value>
    requires std::is_scalar_v<Value>
  void read(Value& value) {
    value = static_cast<Value>(number());
  }
  template <class Entity>
  void read(Id<Entity>& id) {
    id.index = number() - 1;
  }
  void read(std::string& text) { text = take(number()); }
  void read(SourceRange& range) {
    read(range.source);
    range.begin = lastBegin_ += number();
    range.end = range.begin + number();
  }
  void read(std::vector<std::uint32_t>& numbers) {
    numbers.resize(number());
    for (auto next = numbers.begin(); next != numbers.end();) {
      std::uint32_t value = number();
      const std::uint32_t length = number();
      require(length <= numbers.end() - next);
      for (const auto end = next + length; next != end; ++next) *next = value++;
    }
  }
  template <class Element>
  void read(std::vector<Element>& elements) {
    const std::uint32_t size = number();
    require(size <= rest_.size());
    elements.resize(size);
    for (Element& element : elements) read(element);
  }
  template <class Value>
  void read(std::optional<Value>& value) {
    if (number() != 0) read(value.emplace());
  }
  template <class... Cases>
  void read(std::variant<Cases...>& value) {
    const std::uint32_t held = number();
    require(held < sizeof...(Cases));
    boost::mp11::mp_with_index<sizeof...(Cases)>(held,
                                                 [&](auto index) { this->read(value.template emplace<index>()); });
  }
  template <class Struct>
    requires std::is_aggregate_v<Struct>
  void read(Struct& value) {
    boost::pfr::for_each_field(value, [this](auto& field) { this->read(field); });
  }

 private:
  std::string_view take(std::size_t size) {
    require(size <= rest_.size());
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::uint32_t number() {
    std::uint32_t value = 0;
    for (int shift = 0;; shift += 7) {
      require(shift < 32);
      const auto byte = static_cast<std::uint8_t>(take(1)[0]);
      value |= (byte & 0x7FU) << shift;
      if (byte < 0x80) return value;
    }
  }

  std::string_view rest_;
  std::uint32_t lastBegin_ = 0;
};

}  // namespace

Program deserialise(std::string_view bytes) {
  const std::size_t size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  require(size < ZSTD_CONTENTSIZE_ERROR);
  const auto plain = std::make_unique_for_overwrite<char[]>(size);
  require(ZSTD_decompress(plain.get(), size, bytes.data(), bytes.size()) == size);
  Program program;
  Reader({plain.get(), size}).read(program);
  return program;
}

}  // namespace txsc::ir
