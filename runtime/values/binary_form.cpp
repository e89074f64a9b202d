#include "runtime/values/binary_form.h"

#include <boost/container/small_vector.hpp>
#include <ranges>

#include "runtime/values/cells.h"

namespace txsc::values {
namespace {

/// A value starts with a number: an even one is an inline value, and an odd one holds one of these.
enum Form : std::uint64_t { StringForm, LargeIntForm, OpenForm, FailureForm, FirstConstructorForm };

void writeForm(std::uint64_t form, std::string& out) { writeNumber(form << 1 | 1, out); }

void writeBytes(Form form, std::string_view bytes, std::string& out) {
  writeForm(form, out);
  writeNumber(bytes.size(), out);
  out += bytes;
}

std::string_view readBytes(const char*& next) {
  const std::size_t size = readNumber(next);
  next += size;
  return {next - size, size};
}

void writeInline(Value value, std::string& out) {
  // The sign goes next to the lowest bit, so that small negative numbers are short.
  const std::int64_t number = value.asSmall();
  writeNumber(static_cast<std::uint64_t>(number < 0 ? ~number : number) << 2 | (number < 0 ? 2 : 0), out);
}

Value inlineOf(std::uint64_t head) {
  const auto magnitude = static_cast<std::int64_t>(head >> 2);
  return Value::small((head & 2) != 0 ? ~magnitude : magnitude);
}

/// Writes all of a value but its parts.
void writeHead(Value boxed, std::string& out) {
  const Kind kind = kindOf(cellOf(boxed));
  if (boxed.isOpen()) {
    const OpenTerm& open = openTerm(boxed);
    writeForm(OpenForm, out);
    for (std::uint32_t number : {std::uint32_t{open.kind}, open.sort.index, open.index}) writeNumber(number, out);
  } else if (boxed.isFailure()) {
    writeForm(FailureForm, out);
    writeNumber(static_cast<std::uint32_t>(kind), out);
  } else if (kind == Kind::FlatString || kind == Kind::Slice) {
    return writeBytes(StringForm, textOf(boxed), out);
  } else if (kind == Kind::LargeInt) {
    return writeBytes(LargeIntForm, toDecimal(boxed), out);
  } else {
    writeForm(FirstConstructorForm + constructorOf(boxed).index, out);
  }
  writeNumber(partsOf(boxed).size(), out);
}

/// Reads the head of a value with parts, and makes its cell, whose parts are still to be set.
Value readHead(Evaluator& evaluator, std::uint32_t form, const char*& next) {
  const auto number = [&] { return static_cast<std::uint32_t>(readNumber(next)); };
  const std::uint32_t kind = form < FirstConstructorForm ? number() : form - std::uint32_t{FirstConstructorForm};
  const std::uint32_t sort = form == OpenForm ? number() : 0;
  const std::uint32_t index = form == OpenForm ? number() : 0;
  const boost::container::small_vector<Value, 8> blanks(number());
  const Values parts(blanks.data(), blanks.size());
  if (form == OpenForm) return evaluator.open(kind, {sort}, index, parts);
  return evaluator.heap().record(kind, parts, form == FailureForm ? TXSC_FAILURE_TAG : TXSC_CELL_TAG);
}

/// The parts that are still to come, the next one last. Nothing recurses, so values may nest to any depth.
using Pending = boost::container::small_vector<Value*, 16>;

void addParts(Value boxed, Pending& pending) {
  for (const Value& part : partsOf(boxed) | std::views::reverse) pending.push_back(const_cast<Value*>(&part));
}

Value& takeNext(Pending& pending) {
  Value& part = *pending.back();
  pending.pop_back();
  return part;
}

}  // namespace

void writeBinary(const Heap& heap, Value value, std::string& out) {
  for (Pending pending{&value}; !pending.empty();) {
    const Value part = takeNext(pending);
    if (part.isInline()) {
      writeInline(part, out);
      continue;
    }
    if (out.size() > heap.maxBytes())
      throw Undecided({},
                      "a value is larger than the memory limit once its shared parts are written out (--max-memory)");
    writeHead(part, out);
    addParts(part, pending);
  }
}

Value readBinary(Evaluator& evaluator, const char*& next) {
  Value whole;
  for (Pending pending{&whole}; !pending.empty();) {
    Value& part = takeNext(pending);
    const std::uint64_t head = readNumber(next);
    const auto form = static_cast<std::uint32_t>(head >> 1);
    if ((head & 1) == 0) {
      part = inlineOf(head);
    } else if (form == StringForm) {
      part = evaluator.string(readBytes(next));
    } else if (form == LargeIntForm) {
      part = fromDigits(evaluator.heap(), readBytes(next));
    } else {
      part = readHead(evaluator, form, next);
      addParts(part, pending);
    }
  }
  return whole;
}

}  // namespace txsc::values
