#include <unordered_set>

#include "runtime/values/binary_form.h"
#include "test/runtime/values/samples.h"

namespace txsc::values {
namespace {

class Collection : public Samples {
 protected:
  Value keepOnly(Value value) {
    evaluator_.collect([&](const Relocate& relocate) { value = relocate(value); });
    return value;
  }
};

TEST_F(Collection, KeepsContentsAndHashes) {
  std::vector<Value> values;
  std::vector<std::pair<std::string, std::uint64_t>> before;
  for (int i = 0; i < 2000; ++i) {
    values.push_back(randomValue(tree_));
    before.emplace_back(evaluator_.show(values.back(), tree_), hash(values.back()));
  }
  evaluator_.collect([&](const Relocate& relocate) {
    for (Value& value : values) value = relocate(value);
  });
  // Writes over the memory that was freed.
  call("upTo", {Value::small(100'000)});
  for (std::size_t i = 0; i < values.size(); ++i) {
    ASSERT_EQ(std::pair(evaluator_.show(values[i], tree_), hash(values[i])), before[i]);
  }
  EXPECT_EQ(evaluator_.epoch(), 1);
}

TEST_F(Collection, FreesWhatNoRootReaches) {
  call("upTo", {Value::small(100'000)});
  const Value kept = keepOnly(call("upTo", {Value::small(2)}));
  EXPECT_EQ(evaluator_.heapBytes(), 2 * 24);
  EXPECT_EQ(evaluator_.show(kept, list_), "Cons(2,Cons(1,Nil))");
}

TEST_F(Collection, KeepsSharing) {
  const Value tree = keepOnly(call("doubled", {Value::small(100)}));
  EXPECT_EQ(evaluator_.heapBytes(), 100 * 32);
  EXPECT_EQ(hash(tree), hash(call("doubled", {Value::small(100)})));
  EXPECT_TRUE(tree == call("doubled", {Value::small(100)}));
}

TEST_F(Collection, BinaryFormOutlivesIt) {
  const Value tree = randomValue(tree_);
  const std::string text = evaluator_.show(tree, tree_);
  std::string bytes;
  writeBinary(evaluator_.heap(), tree, bytes);
  writeBinary(evaluator_.heap(), call("upTo", {Value::small(1'000'000)}), bytes);
  keepOnly({});
  const char* next = bytes.data();
  EXPECT_EQ(evaluator_.show(readBinary(evaluator_, next), tree_), text);
  EXPECT_TRUE(readBinary(evaluator_, next) == call("upTo", {Value::small(1'000'000)}));
  EXPECT_EQ(next, bytes.data() + bytes.size());
}

TEST_F(Collection, TakesAMillionElements) {
  const Value list = keepOnly(call("upTo", {Value::small(1'000'000)}));
  const Value other = call("upTo", {Value::small(1'000'000)});
  EXPECT_TRUE(list == other);
  EXPECT_EQ(hash(list), hash(other));
  EXPECT_FALSE(list == fieldsOf(other)[1]);
}

TEST_F(Collection, LeavesOldValuesReadableAndMayRelocateTwice) {
  const Value old = call("upTo", {Value::small(2)});
  evaluator_.collect([&](const Relocate& relocate) {
    const Value moved = relocate(old);
    EXPECT_EQ(evaluator_.show(old, list_), "Cons(2,Cons(1,Nil))");
    EXPECT_EQ(hash(old), hash(moved));
    EXPECT_EQ(relocate(old).bits, moved.bits);
    EXPECT_EQ(relocate(moved).bits, moved.bits);
  });
}

TEST_F(Collection, NeverMovesALiteral) {
  const Value literal = call("greeting", {});
  EXPECT_EQ(keepOnly(literal).bits, literal.bits);
}

TEST_F(Collection, KeepsFailuresInsideOpenTerms) {
  const auto make = [&](std::uint32_t index) {
    const std::array operands{call("first", {call("upTo", {Value::small(0)})}), evaluator_.string("x")};
    return evaluator_.open(3, ir::intSort, index, operands);
  };
  const Value term = keepOnly(make(7));
  EXPECT_TRUE(term == make(7));
  EXPECT_EQ(hash(term), hash(make(7)));
  EXPECT_FALSE(term == make(8));
  EXPECT_STREQ(evaluator_.explain(openTerm(term).operands()[0]).what(),
               "`hd` is a field of `Cons`, but the value is Nil");
}

TEST_F(Collection, DifferentListsRarelyShareAHash) {
  std::unordered_set<std::uint64_t> hashes;
  for (Value list = call("upTo", {Value::small(10'000)}); list.isCell(); list = fieldsOf(list)[1])
    hashes.insert(hash(list));
  EXPECT_GE(hashes.size(), 9'995);
}

}  // namespace
}  // namespace txsc::values
