// The library's side of features.py: features step|guided|singles|test|verify STEPS [SYSTEM|LOG].
#include <iostream>

#include "model.h"

namespace {

txsc::Result run(std::string_view feature, std::uint64_t steps, const char* operand) {
  const txsc::Specification specification = txsc::model_specification();
  if (feature == "verify") return specification.verify({}, {operand});
  if (feature == "test")
    return specification.test({.connection = "Sut",
                               .start = operand,
                               .steps = steps,
                               .seed = 1,
                               .quiescence = std::chrono::milliseconds(100)});
  if (feature != "singles")
    return specification.step(
        {.steps = steps, .seed = 1, .strategy = feature == "guided" ? txsc::Strategy::Guided : txsc::Strategy::Random});
  txsc::Stepper stepper(specification, {.seed = 1});
  txsc::Result result;
  for (; steps > 0 && result == txsc::Verdict::Pass; --steps) result = stepper.step();
  return result;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  const txsc::Result result = run(argv[1], std::stoull(argv[2]), argc > 3 ? argv[3] : "");
  std::cout << result;
  return result == txsc::Verdict::Pass ? 0 : 1;
}
