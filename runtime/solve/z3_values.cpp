#include "runtime/solve/z3_values.h"

#include <fmt/format.h>

#include <charconv>
#include <string>

namespace txsc::solve {

using values::Value;
using Z = Z3Library;

namespace {

constexpr char32_t lastCharacter = 0x2ffff;

template <class List>
unsigned countOf(const List& list) {
  return static_cast<unsigned>(list.size());
}

/// Z3 writes each character outside printable ASCII as `\u{HEX}`.
std::string unescaped(std::string_view text) {
  constexpr std::string_view opening = "\\u{";
  std::string utf8;
  while (!text.empty()) {
    std::uint32_t character = static_cast<unsigned char>(text.front());
    std::size_t taken = 1;
    if (text.starts_with(opening)) {
      std::uint32_t code = 0;
      const char* last = text.data() + text.size();
      const auto [end, error] = std::from_chars(text.data() + opening.size(), last, code, 16);
      if (error == std::errc{} && end != last && *end == '}' && code <= lastCharacter) {
        character = code;
        taken = end + 1 - text.data();
      }
    }
    const bool isSurrogate = character >= 0xd800 && character <= 0xdfff;
    values::appendCharacter(isSurrogate ? 0xfffd : character, utf8);
    text.remove_prefix(taken);
  }
  return utf8;
}

}  // namespace

Z3Values::Z3Values(const Z3Context& z3, values::Evaluator& evaluator, const ProgramFacts& facts)
    : z3_(z3),
      evaluator_(evaluator),
      program_(evaluator.program()),
      facts_(facts),
      sorts_{z3(&Z::mk_bool_sort), z3(&Z::mk_int_sort), z3(&Z::mk_string_sort), z3(&Z::mk_int_sort)} {
  sorts_.resize(program_.sorts.size());
}

Z3_sort Z3Values::sort(ir::SortId id) {
  if (sorts_[id.index] == nullptr) declareDataSorts();
  return sorts_[id.index];
}

/// All in one group, since they may refer to each other. No term has a sort without values.
void Z3Values::declareDataSorts() {
  std::vector<ir::SortId> group;
  std::vector<unsigned> placeInGroup(sorts_.size());
  for (ir::SortId id{0}; id.index < sorts_.size(); ++id.index) {
    placeInGroup[id.index] = countOf(group);
    if (isDataSort(id) && facts_.hasValues(id)) group.push_back(id);
  }
  const auto symbol = [&](const std::string& name) { return z3_(&Z::mk_string_symbol, name.c_str()); };
  std::vector<Z3_symbol> names;
  std::vector<Z3_constructor> constructors;
  std::vector<Z3_constructor_list> lists;
  for (const ir::SortId id : group) {
    const std::size_t first = constructors.size();
    for (const ir::ConstructorId constructor : facts_[id].constructors) {
      std::vector<Z3_symbol> fieldNames;
      std::vector<Z3_sort> fieldSorts;
      std::vector<unsigned> references;
      for (const ir::Variable& field : program_.constructors[constructor].fields) {
        fieldNames.push_back(symbol(fmt::format("c{}.{}", constructor.index, fieldNames.size())));
        fieldSorts.push_back(sorts_[field.sort.index]);
        references.push_back(placeInGroup[field.sort.index]);
      }
      constructors.push_back(z3_(&Z::mk_constructor, symbol(fmt::format("c{}", constructor.index)),
                                 symbol(fmt::format("is{}", constructor.index)), countOf(fieldNames), fieldNames.data(),
                                 fieldSorts.data(), references.data()));
    }
    names.push_back(symbol(fmt::format("s{}", id.index)));
    lists.push_back(z3_(&Z::mk_constructor_list, countOf(facts_[id].constructors), &constructors[first]));
  }
  std::vector<Z3_sort> declared(group.size());
  z3_(&Z::mk_datatypes, countOf(group), names.data(), declared.data(), lists.data());
  for (const ir::SortId id : group) sorts_[id.index] = declared[placeInGroup[id.index]];
  for (Z3_constructor_list list : lists) z3_(&Z::del_constructor_list, list);
  for (Z3_constructor constructor : constructors) z3_(&Z::del_constructor, constructor);
}

Z3_ast Z3Values::apply(Z3_func_decl function, std::span<const Z3_ast> arguments) const {
  return z3_(&Z::mk_app, function, countOf(arguments), arguments.data());
}

Z3_ast Z3Values::construct(ir::ConstructorId constructor, std::span<const Z3_ast> fields) {
  Z3_sort whole = sort(program_.constructors[constructor].sort);
  return apply(z3_(&Z::get_datatype_sort_constructor, whole, facts_[constructor].ordinal), fields);
}

Z3_ast Z3Values::isConstructor(ir::ConstructorId constructor, Z3_ast value) {
  Z3_sort whole = sort(program_.constructors[constructor].sort);
  return apply(z3_(&Z::get_datatype_sort_recognizer, whole, facts_[constructor].ordinal), {&value, 1});
}

Z3_ast Z3Values::field(ir::ConstructorId constructor, std::uint32_t place, Z3_ast value) {
  Z3_sort whole = sort(program_.constructors[constructor].sort);
  return apply(z3_(&Z::get_datatype_sort_constructor_accessor, whole, facts_[constructor].ordinal, place), {&value, 1});
}

Z3_ast Z3Values::integer(Wide number) { return z3_(&Z::mk_numeral, fmt::to_string(number).c_str(), sort(ir::intSort)); }

Z3_ast Z3Values::string(std::u32string_view characters) {
  std::string escaped;
  for (const char32_t character : characters) {
    inexact_ = inexact_ || character > lastCharacter;
    escaped += fmt::format("\\u{{{:x}}}", static_cast<std::uint32_t>(std::min(character, lastCharacter)));
  }
  return z3_(&Z::mk_string, escaped.c_str());
}

Z3_ast Z3Values::value(Value closed, ir::SortId id) {
  if (id == ir::boolSort) return boolean(closed.isTrue());
  if (id == ir::stringSort) return string(values::charactersOf(values::textOf(closed)));
  if (!isDataSort(id)) return z3_(&Z::mk_numeral, values::toDecimal(closed).c_str(), sort(id));
  stack_.requireRoomFor("the values in a question to the solver");
  const ir::ConstructorId constructor = values::constructorOf(closed);
  std::vector<Z3_ast> fields;
  for (const ir::Variable& field : program_.constructors[constructor].fields) {
    fields.push_back(value(values::fieldsOf(closed)[fields.size()], field.sort));
  }
  return construct(constructor, fields);
}

Z3_ast Z3Values::characters(std::span<const ir::CharacterRange> ranges) {
  std::vector<Z3_ast> parts;
  for (const auto [first, last] : ranges) {
    const char32_t end = std::min(last, lastCharacter);
    // The characters that Z3 lacks behave as its last one, if a range takes either all of them or none.
    inexact_ = inexact_ || (last >= lastCharacter && last != 0x10ffff);
    parts.push_back(z3_(&Z::mk_re_range, string({&first, 1}), string({&end, 1})));
  }
  if (parts.empty()) return z3_(&Z::mk_re_empty, z3_(&Z::mk_re_sort, sort(ir::stringSort)));
  return parts.size() == 1 ? parts[0] : z3_(&Z::mk_re_union, countOf(parts), parts.data());
}

Z3_ast Z3Values::regex(ir::RegexId id) {
  const ir::Regex& regex = program_.regexes[id];
  return regexNode(regex, countOf(regex.nodes) - 1);
}

Z3_ast Z3Values::regexNode(const ir::Regex& regex, std::uint32_t index) {
  using Kind = ir::RegexNode::Kind;
  const ir::RegexNode& node = regex.nodes[index];
  std::vector<Z3_ast> parts;
  parts.reserve(node.operands.size());
  for (const std::uint32_t operand : node.operands) parts.push_back(regexNode(regex, operand));
  if (node.kind == Kind::Characters || (node.kind == Kind::Alternatives && parts.empty()))
    return characters(node.characters);
  if (parts.empty() || (node.kind == Kind::Repetition && node.most == 0)) return z3_(&Z::mk_seq_to_re, string({}));
  if (node.kind != Kind::Repetition) {
    return parts.size() == 1
               ? parts[0]
               : z3_(node.kind == Kind::Sequence ? &Z::mk_re_concat : &Z::mk_re_union, countOf(parts), parts.data());
  }
  const bool bounded = node.most != ir::RegexNode::unbounded;
  if (!bounded && node.least == 0) return z3_(&Z::mk_re_star, parts[0]);
  return z3_(&Z::mk_re_loop, parts[0], node.least, bounded ? node.most : 0);
}

std::optional<Value> Z3Values::read(Z3_ast constant, ir::SortId id) {
  if (isDataSort(id)) return readData(constant, id);
  if (id == ir::boolSort) return Value::boolean(z3_(&Z::get_bool_value, constant) == Z3_L_TRUE);
  if (id == ir::stringSort) {
    if (!z3_(&Z::is_string, constant)) return std::nullopt;
    return evaluator_.string(unescaped(z3_(&Z::get_string, constant)));
  }
  if (!z3_(&Z::is_numeral_ast, constant)) return std::nullopt;
  const Value number = values::fromDigits(evaluator_.heap(), z3_(&Z::get_numeral_string, constant));
  return id == ir::intSort || facts_.ordinals(id).contains(wideOf(number).value_or(-1)) ? number : Value::small(0);
}

std::optional<Value> Z3Values::readData(Z3_ast constant, ir::SortId id) {
  if (!z3_(&Z::is_app, constant)) return std::nullopt;
  Z3_app application = z3_(&Z::to_app, constant);
  for (const ir::ConstructorId constructor : facts_[id].constructors) {
    if (z3_(&Z::get_app_decl, application) !=
        z3_(&Z::get_datatype_sort_constructor, sort(id), facts_[constructor].ordinal))
      continue;
    std::vector<Value> fields;
    for (const ir::Variable& declared : program_.constructors[constructor].fields) {
      const auto field = read(z3_(&Z::get_app_arg, application, countOf(fields)), declared.sort);
      if (!field) return std::nullopt;
      fields.push_back(*field);
    }
    return evaluator_.construct(constructor, fields);
  }
  return std::nullopt;
}

}  // namespace txsc::solve
