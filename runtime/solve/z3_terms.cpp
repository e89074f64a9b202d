#include "runtime/solve/z3_terms.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

namespace txsc::solve {

using Z = Z3Library;

namespace {

/// Past this many terms, a scan is left to Z3 as a recursive function.
constexpr std::size_t mostTerms = 200'000;
/// A residue class should have some hundreds of members to choose from.
constexpr Wide stepsPerModulus = 256;

/// Whether `body` comes to a call of `function` with no condition on the way. Z3 would unfold that until the memory is
/// full, and heeds no limit meanwhile.
bool alwaysCalls(TermGraph& graph, Term body, ir::FunctionId function) {
  std::set<const Node*> seen;
  std::set<std::uint32_t> entered;
  for (std::vector<Term> pending{body}; !pending.empty();) {
    const Term term = pending.back();
    pending.pop_back();
    if (!term.isNode() || !seen.insert(term.node()).second || term->kind == Kind::And || term->kind == Kind::Or)
      continue;
    if (term->kind == Kind::Call && term->index == function.index) return true;
    if (term->kind == Kind::Call && entered.insert(term->index).second) pending.push_back(graph.unfold(term.node()));
    std::ranges::copy(term->kind == Kind::If ? term->operands().first(1) : term->operands(),
                      std::back_inserter(pending));
  }
  return false;
}

}  // namespace

Z3Terms::Z3Terms(const Z3Context& z3, Z3Values& values, const ir::Program& program, ProgramFacts& facts,
                 TermGraph& graph)
    : z3_(z3), values_(values), program_(program), facts_(facts), graph_(graph), true_(values.boolean(true)) {}

Z3_ast Z3Terms::question(Term formula) {
  translated_.clear();
  scanning_.clear();
  scale_ = 0;
  period_ = 1;
  linear_ = true;
  Z3_ast result = holds(formula);
  const Wide scale = std::max(scale_, product(period_, stepsPerModulus).value_or(0));
  // Defining a function may add others.
  for (std::size_t next = 0; next < undefined_.size(); ++next) define(undefined_[next]);
  for (const ir::FunctionId function : std::exchange(undefined_, {})) recursive_[function].linear = linear_;
  scale_ = scale;
  return result;
}

Z3_ast Z3Terms::constant(const Node& unknown) {
  const std::string name = fmt::format("u{}.{}", unknown.field, unknown.index);
  return z3_(&Z::mk_const, z3_(&Z::mk_string_symbol, name.c_str()), values_.sort(unknown.sort));
}

Z3_ast Z3Terms::both(Z3_ast left, Z3_ast right) const {
  if (left == true_ || right == true_) return left == true_ ? right : left;
  return z3_(&Z::mk_and, 2U, std::array{left, right}.data());
}

Z3_ast Z3Terms::ite(Z3_ast condition, Z3_ast then, Z3_ast otherwise) const {
  return then == otherwise ? then : z3_(&Z::mk_ite, condition, then, otherwise);
}

Z3_ast Z3Terms::within(Z3_ast integer, Interval range) {
  return both(isFinite(range.least) ? z3_(&Z::mk_le, values_.integer(range.least), integer) : true_,
              isFinite(range.most) ? z3_(&Z::mk_le, integer, values_.integer(range.most)) : true_);
}

Z3_ast Z3Terms::holds(Term formula) {
  const Translation translation = translate(formula, ir::boolSort);
  return both(translation.defined, translation.value);
}

Z3Terms::Translation Z3Terms::translate(Term term, ir::SortId sort) {
  if (term.isFailure()) return {values_.apply(declare("failure", {}, sort, false), {}), values_.boolean(false)};
  if (!term.isNode()) {
    if (sort == ir::intSort) scale_ = std::max(scale_, magnitude(wideOf(term.value()).value_or(0)));
    return {values_.value(term.value(), sort), true_};
  }
  if (const auto found = translated_.find(term.node()); found != translated_.end()) return found->second;
  stack_.requireRoomFor("the terms in a question to the solver");
  const Translation translation = translateNode(term.node());
  translated_.emplace(term.node(), translation);
  return translation;
}

ir::SortId Z3Terms::operandSort(const Node& node, std::size_t place) const {
  if (node.operand(place).isNode()) return node.operand(place)->sort;
  switch (node.kind) {
    case Kind::Call: return program_.functions[{node.index}].parameters[place].sort;
    case Kind::Construct: return program_.constructors[{node.index}].fields[place].sort;
    case Kind::Equal: return {node.index};
    case Kind::Less: return ir::intSort;
    case Kind::At: return place == 0 ? ir::stringSort : ir::intSort;
    case Kind::Matches: return place == 0 ? ir::stringSort : ir::regexSort;
    default: return node.sort;
  }
}

Z3Terms::Translation Z3Terms::translateNode(Node* node) {
  const auto operand = [&](std::size_t place) { return translate(node->operand(place), operandSort(*node, place)); };
  switch (node->kind) {
    case Kind::Unknown: return {constant(*node), true_};
    case Kind::Call:
      if (const auto unfolded = unfoldScan(node)) return *unfolded;
      break;
    case Kind::NoneExists: {
      std::vector<Z3_app> bound;
      for (const Term unknown : node->operands().first(node->operandCount - 1))
        bound.push_back(z3_(&Z::to_app, constant(*unknown.node())));
      Z3_ast body = holds(node->operands().back());
      if (!bound.empty())
        body = z3_(&Z::mk_exists_const, 0U, static_cast<unsigned>(bound.size()), bound.data(), 0U, nullptr, body);
      return {z3_(&Z::mk_not, body), true_};
    }
    case Kind::If: {
      const Translation condition = operand(0);
      const Translation then = operand(1);
      const Translation otherwise = operand(2);
      return {ite(condition.value, then.value, otherwise.value),
              both(condition.defined, ite(condition.value, then.defined, otherwise.defined))};
    }
    case Kind::And:
    case Kind::Or: {
      const Translation left = operand(0);
      const Translation right = operand(1);
      const auto decides = [&](Translation side) {
        return both(side.defined, node->kind == Kind::Or ? side.value : z3_(&Z::mk_not, side.value));
      };
      Z3_ast value =
          z3_(node->kind == Kind::Or ? &Z::mk_or : &Z::mk_and, 2U, std::array{left.value, right.value}.data());
      if (left.defined == true_ && right.defined == true_) return {value, true_};
      return {value,
              z3_(&Z::mk_or, 3U, std::array{decides(left), decides(right), both(left.defined, right.defined)}.data())};
    }
    default: break;
  }
  std::vector<Z3_ast> operands;
  Z3_ast defined = true_;
  for (std::size_t place = 0; place < node->operandCount; ++place) {
    const Translation translation = operand(place);
    operands.push_back(translation.value);
    defined = both(defined, translation.defined);
  }
  const Translation result = translateStrict(*node, operands);
  return {result.value, both(defined, result.defined)};
}

/// Unfolds a call that walks known data, for as long as that data gets smaller.
std::optional<Z3Terms::Translation> Z3Terms::unfoldScan(Node* call) {
  if (call->recursion != Recursion::Scans || translated_.size() > mostTerms) return std::nullopt;
  const std::uint32_t size = graph_.ways(call, true);
  std::uint32_t& innermost = scanning_.emplace(ir::FunctionId{call->index}, ProgramFacts::never).first->second;
  if (size >= innermost) return std::nullopt;
  const std::uint32_t outer = std::exchange(innermost, size);
  const Translation translation = translate(graph_.unfold(call), call->sort);
  innermost = outer;
  return translation;
}

Z3Terms::Translation Z3Terms::translateStrict(const Node& node, const std::vector<Z3_ast>& operands) {
  const auto count = static_cast<unsigned>(operands.size());
  const auto total = [&](Z3_ast value) { return Translation{value, true_}; };
  switch (node.kind) {
    case Kind::Strict: return total(operands[1]);
    case Kind::Call: {
      const Recursive& function = recursive({node.index});
      linear_ = linear_ && function.linear;
      Z3_ast value = values_.apply(function.value, operands);
      // Z3 does no induction, so it is told what the function's results are known to lie within.
      return {value, both(values_.apply(function.defined, operands),
                          node.sort == ir::intSort ? within(value, facts_.results({node.index})) : true_)};
    }
    case Kind::Not: return total(z3_(&Z::mk_not, operands[0]));
    case Kind::Equal: return total(z3_(&Z::mk_eq, operands[0], operands[1]));
    case Kind::Less: return total(z3_(&Z::mk_lt, operands[0], operands[1]));
    case Kind::Construct: return total(values_.construct({node.index}, operands));
    case Kind::IsConstructor: return total(values_.isConstructor({node.index}, operands[0]));
    case Kind::Field:
      return {values_.field({node.index}, node.field, operands[0]),
              node.mayFail ? values_.isConstructor({node.index}, operands[0]) : true_};
    case Kind::Add: return total(z3_(&Z::mk_add, count, operands.data()));
    case Kind::Subtract: return total(z3_(&Z::mk_sub, count, operands.data()));
    case Kind::Multiply:
      linear_ = linear_ && !(node.operand(0).isNode() && node.operand(1).isNode());
      return total(z3_(&Z::mk_mul, count, operands.data()));
    case Kind::Divide:
    case Kind::Modulo:
      if (node.operand(1).isNode()) {
        linear_ = false;
      } else {
        const Wide divisor = magnitude(wideOf(node.operand(1).value()).value_or(0));
        if (divisor != 0)
          period_ = product(period_, divisor / greatestCommonDivisor(period_, divisor)).value_or(period_);
      }
      return {z3_(node.kind == Kind::Divide ? &Z::mk_div : &Z::mk_mod, operands[0], operands[1]),
              node.mayFail ? z3_(&Z::mk_not, z3_(&Z::mk_eq, operands[1], values_.integer(0))) : true_};
    case Kind::Concat: return total(z3_(&Z::mk_seq_concat, count, operands.data()));
    case Kind::Length: return total(z3_(&Z::mk_seq_length, operands[0]));
    case Kind::At: return total(z3_(&Z::mk_seq_at, operands[0], operands[1]));
    case Kind::Take: return total(taken(node.index != 0, operands[0], operands[1]));
    case Kind::Drop:
      return total(z3_(&Z::mk_seq_extract, operands[1],
                       z3_(&Z::mk_seq_length, taken(node.index != 0, operands[0], operands[1])),
                       z3_(&Z::mk_seq_length, operands[1])));
    case Kind::Matches: return total(matches(node, operands[0], operands[1]));
    case Kind::Convert: return convert(node, operands[0]);
    case Kind::Unknown:
    case Kind::NoneExists:
    case Kind::If:
    case Kind::And:
    case Kind::Or: break;
  }
  throw std::logic_error("a term that is not strict");
}

Z3_ast Z3Terms::matches(const Node& node, Z3_ast text, Z3_ast regex) {
  const auto inRegex = [&](std::uint32_t number) { return z3_(&Z::mk_seq_in_re, text, values_.regex({number})); };
  if (!node.operand(1).isNode()) return inRegex(static_cast<std::uint32_t>(node.operand(1).value().asSmall()));
  Z3_ast result = inRegex(0);
  for (std::uint32_t number = 1; number < program_.regexes.size(); ++number) {
    result = ite(z3_(&Z::mk_eq, regex, values_.integer(number)), inRegex(number), result);
  }
  return result;
}

Z3Terms::Translation Z3Terms::convert(const Node& node, Z3_ast operand) {
  const ir::SortId from{node.field};
  const bool isToString = static_cast<ir::Op>(node.index) == ir::Op::ToString;
  if (isToString && from == ir::boolSort)
    return {ite(operand, values_.string(U"True"), values_.string(U"False")), true_};
  if (isToString && from == ir::intSort) {
    const std::array negative{values_.string(U"-"), z3_(&Z::mk_int_to_str, z3_(&Z::mk_unary_minus, operand))};
    return {ite(within(operand, Interval::from(0)), z3_(&Z::mk_int_to_str, operand),
                z3_(&Z::mk_seq_concat, 2U, negative.data())),
            true_};
  }
  const auto unknownFunction = [&](std::string_view role, ir::SortId result) {
    return values_.apply(declare(fmt::format("{}{}.{}", role, node.index, node.sort.index), {from}, result, false),
                         {&operand, 1});
  };
  return {unknownFunction("convert", node.sort), isToString ? true_ : unknownFunction("converts", ir::boolSort)};
}

Z3_ast Z3Terms::taken(bool inside, Z3_ast set, Z3_ast text) {
  Z3_func_decl& take = take_[inside ? 1 : 0];
  if (take == nullptr) {
    take = declare(inside ? "takeWhile" : "takeWhileNot", {ir::stringSort, ir::stringSort}, ir::stringSort, true);
    std::array parameters{constant(*graph_.unknown(0, ir::stringSort, Origin::Parameter).node()),
                          constant(*graph_.unknown(1, ir::stringSort, Origin::Parameter).node())};
    Z3_ast length = z3_(&Z::mk_seq_length, parameters[1]);
    Z3_ast first = z3_(&Z::mk_seq_at, parameters[1], values_.integer(0));
    Z3_ast rest = z3_(&Z::mk_seq_extract, parameters[1], values_.integer(1), length);
    Z3_ast goesOn = both(within(length, Interval::from(1)),
                         z3_(&Z::mk_eq, z3_(&Z::mk_seq_contains, parameters[0], first), values_.boolean(inside)));
    const std::array parts{first, values_.apply(take, std::array{parameters[0], rest})};
    z3_(&Z::add_rec_def, take, 2U, parameters.data(),
        ite(goesOn, z3_(&Z::mk_seq_concat, 2U, parts.data()), values_.string({})));
  }
  return values_.apply(take, std::array{set, text});
}

Z3_func_decl Z3Terms::declare(const std::string& name, const std::vector<ir::SortId>& parameters, ir::SortId result,
                              bool recursive) {
  std::vector<Z3_sort> domain;
  domain.reserve(parameters.size());
  for (const ir::SortId sort : parameters) domain.push_back(values_.sort(sort));
  return z3_(recursive ? &Z::mk_rec_func_decl : &Z::mk_func_decl, z3_(&Z::mk_string_symbol, name.c_str()),
             static_cast<unsigned>(domain.size()), domain.data(), values_.sort(result));
}

const Z3Terms::Recursive& Z3Terms::recursive(ir::FunctionId function) {
  if (const auto found = recursive_.find(function); found != recursive_.end()) return found->second;
  const ir::Function& declared = program_.functions[function];
  std::vector<ir::SortId> parameters;
  parameters.reserve(declared.parameters.size());
  for (const ir::Variable& parameter : declared.parameters) parameters.push_back(parameter.sort);
  undefined_.push_back(function);
  return recursive_[function] = {declare(fmt::format("f{}", function.index), parameters, declared.result, true),
                                 declare(fmt::format("defined{}", function.index), parameters, ir::boolSort, true)};
}

void Z3Terms::define(ir::FunctionId function) {
  const ir::Function& declared = program_.functions[function];
  std::vector<Term> parameters;
  std::vector<Z3_ast> constants;
  for (const ir::Variable& parameter : declared.parameters) {
    parameters.push_back(
        graph_.unknown(static_cast<std::uint32_t>(parameters.size()), parameter.sort, Origin::Parameter));
    constants.push_back(constant(*parameters.back().node()));
  }
  const Term unfolded = graph_.unfold(graph_.call(function, parameters).node());
  if (alwaysCalls(graph_, unfolded, function))
    throw values::ModelError(
        declared.range, fmt::format("`{}` never returns: it calls itself whatever its arguments are", declared.name));
  const Translation body = translate(unfolded, declared.result);
  const auto count = static_cast<unsigned>(constants.size());
  z3_(&Z::add_rec_def, recursive_[function].value, count, constants.data(), body.value);
  z3_(&Z::add_rec_def, recursive_[function].defined, count, constants.data(), body.defined);
}

}  // namespace txsc::solve
