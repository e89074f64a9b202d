#include "tools/embed/offers.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "runtime/report/process_text.h"
#include "runtime/run/explain.h"

namespace txsc::inline embed {
namespace {

class Reader {
 public:
  Reader(run::Engine& engine, std::string_view text) : engine_(engine), whole_(text), rest_(text) {}

  run::Action read() {
    do readOffer();
    while (takes('|'));
    if (!rest_.empty()) refuse(fmt::format("`{}` is left over", run::abridge(rest_)));
    if (offers_.size() == 1 && offers_.contains(ir::qstepChannel)) return {};

    std::vector<process::Channel> channels;
    run::Action action;
    for (const auto& [channel, values] : offers_) {
      channels.push_back(channel);
      action.values.insert(action.values.end(), values.begin(), values.end());
    }
    action.label = engine_.label(std::move(channels));
    return action;
  }

 private:
  void readOffer() {
    skipBlanks();
    const std::string_view name = rest_.substr(0, rest_.find_first_of(" \t\n!|"));
    rest_.remove_prefix(name.size());
    const auto& channels = engine_.program().channels;
    const auto channel = std::ranges::find(channels, name, &ir::Channel::name);
    if (channel == channels.end()) refuse(fmt::format("there is no channel `{}`", run::abridge(name)));
    const auto [offer, isNew] = offers_.try_emplace(channels.idOf(*channel).index);
    if (!isNew) refuse(fmt::format("`{}` occurs twice", name));
    for (ir::SortId sort : channel->sorts) {
      if (!takes('!'))
        refuse(fmt::format("`{}` lacks `!` and a value of sort `{}`", name, engine_.program().sorts[sort].name));
      std::string problem;
      const std::optional<values::Value> value = engine_.evaluator().read(rest_, sort, problem);
      if (!value) refuse(run::abridge(problem));
      offer->second.push_back(*value);
    }
  }

  void skipBlanks() { rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t\n"))); }

  bool takes(char sign) {
    skipBlanks();
    const bool isThere = rest_.starts_with(sign);
    if (isThere) rest_.remove_prefix(1);
    return isThere;
  }

  [[noreturn]] void refuse(std::string_view reason) const {
    throw WrongAction(fmt::format("`{}` is not an action: {}", run::abridge(whole_), reason));
  }

  run::Engine& engine_;
  std::string_view whole_;
  std::string_view rest_;
  std::map<process::Channel, std::vector<values::Value>> offers_;
};

}  // namespace

std::string offersOf(run::Engine& engine, const run::Action& action) {
  std::string text;
  report::writeOffers(engine, action, text);
  return text;
}

run::Action readOffers(run::Engine& engine, std::string_view text) { return Reader(engine, text).read(); }

}  // namespace txsc::inline embed
