// Optimisation and machine code.
#include <llvm-c/Target.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/SubtargetFeature.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <stdexcept>

#include "codegen/codegen.h"
#include "codegen/emit.h"
#include "ir/formats.h"

namespace txsc::codegen {
namespace {

constexpr const char* triple = "x86_64-unknown-linux-gnu";

/// Generated code has no arrays and few loops, so a small part of -O2 gives all of its gain.
constexpr const char* pipeline =
    "cgscc(inline,function(sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,jump-threading,"
    "correlated-propagation,early-cse<memssa>,simplifycfg,loop(loop-rotate),instcombine<no-verify-fixpoint>,"
    "simplifycfg)),globaldce,unroll-recursion,function(simplifycfg)";

/// In instructions. Optimising takes more than linear time in the size of a function.
constexpr unsigned largestOptimisedFunction = 4'000, optimisedPerModule = 50'000;
/// Beyond this, all machine code is made the quick way, since the other has a high cost for each function.
constexpr unsigned largestCarefulModule = 150'000;

std::unique_ptr<llvm::TargetMachine> makeMachine(bool nativeCpu) {
  [[maybe_unused]] static const bool registered = [] {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    return true;
  }();
  std::string error;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, error);
  if (target == nullptr) throw std::runtime_error(error);
  llvm::SubtargetFeatures features;
  if (nativeCpu)
    for (const auto& feature : llvm::sys::getHostCPUFeatures()) features.AddFeature(feature.first(), feature.second);
  return std::unique_ptr<llvm::TargetMachine>(
      target->createTargetMachine(triple, nativeCpu ? nativeCpuName() : "x86-64", features.getString(), {},
                                  llvm::Reloc::PIC_, llvm::CodeModel::Small));
}

llvm::SmallVector<llvm::CallInst*> selfCallsOf(llvm::Function& function) {
  llvm::SmallVector<llvm::CallInst*> calls;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    if (call != nullptr && call->getCalledFunction() == &function) calls.push_back(call);
  }
  return calls;
}

/// Inlines small recursive functions into themselves, which LLVM never does. In them the calls are most of the work,
/// above all the returns from a deep recursion, which the processor cannot predict.
struct UnrollRecursion : llvm::PassInfoMixin<UnrollRecursion> {
  static constexpr unsigned largestResult = 300, growthPerModule = 3000;

  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) {
    unsigned growth = 0;
    for (llvm::Function& function : module) {
      if (growth < growthPerModule && function.getName().ends_with(assumingSuffix) && !function.hasOptNone())
        growth += unroll(function);
    }
    return llvm::PreservedAnalyses::none();
  }

  static unsigned unroll(llvm::Function& function) {
    const unsigned size = function.getInstructionCount();
    llvm::ValueToValueMapTy copies;
    llvm::Function* original = llvm::CloneFunction(&function, copies);
    for (auto calls = selfCallsOf(function); !calls.empty(); calls = selfCallsOf(function)) {
      if (function.getInstructionCount() + calls.size() * size > largestResult) break;
      for (llvm::CallInst* call : calls) {
        llvm::InlineFunctionInfo info;
        call->setCalledFunction(original);
        llvm::InlineFunction(*call, info);
      }
    }
    original->eraseFromParent();
    return function.getInstructionCount() - size;
  }
};

/// Leaves what a huge program has beyond the budget unoptimised. Recursion, where the time goes, is served first.
void rationEffort(llvm::Module& module) {
  unsigned spent = 0;
  for (const bool recursion : {true, false}) {
    for (llvm::Function& function : module) {
      if (function.isDeclaration() || function.hasOptNone() ||
          function.getName().ends_with(assumingSuffix) != recursion)
        continue;
      const unsigned size = function.getInstructionCount();
      if (size <= largestOptimisedFunction && spent + size <= optimisedPerModule) {
        spent += size;
      } else {
        function.addFnAttr(llvm::Attribute::OptimizeNone);
        function.addFnAttr(llvm::Attribute::NoInline);
      }
    }
  }
}

void runPasses(llvm::Module& module, llvm::TargetMachine& machine) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PassInstrumentationCallbacks callbacks;
  llvm::OptNoneInstrumentation skipUnoptimised(false);
  skipUnoptimised.registerCallbacks(callbacks);
  llvm::PassBuilder builder(&machine, {}, std::nullopt, &callbacks);
  builder.registerLoopAnalyses(loops);
  builder.registerFunctionAnalyses(functions);
  builder.registerCGSCCAnalyses(components);
  builder.registerModuleAnalyses(modules);
  builder.crossRegisterProxies(loops, functions, components, modules);
  builder.registerPipelineParsingCallback([](llvm::StringRef name, llvm::ModulePassManager& passes, auto) {
    if (name == "unroll-recursion") passes.addPass(UnrollRecursion());
    return name == "unroll-recursion";
  });
  llvm::ModulePassManager passes;
  llvm::cantFail(builder.parsePassPipeline(passes, pipeline));
  passes.run(module, modules);
}

class OptimisedModule {
 public:
  OptimisedModule(const ir::Program& program, std::string_view serialised, bool nativeCpu = false)
      : module_(emit(program, serialised, context_)), machine_(makeMachine(nativeCpu)) {
    module_->setTargetTriple(triple);
    module_->setDataLayout(machine_->createDataLayout());
    std::string faults;
    llvm::raw_string_ostream stream(faults);
    if (llvm::verifyModule(*module_, &stream)) throw std::logic_error("the generated code is not valid: " + faults);
    if (module_->getInstructionCount() > largestCarefulModule) machine_->setOptLevel(llvm::CodeGenOptLevel::None);
    rationEffort(*module_);
    runPasses(*module_, *machine_);
  }

  std::string text() const {
    std::string text;
    llvm::raw_string_ostream(text) << *module_;
    return text;
  }

  /// Gives the module the symbols by which a tester or a library finds it.
  void publish(const ObjectOptions& options) {
    module_->getNamedGlobal(moduleSymbol)->setName(options.name);
    defineConstant(*module_, options.name + "Origin", llvm::ConstantDataArray::getString(context_, options.origin));
    // The runtime refers to it weakly, which takes nothing out of an archive.
    if (options.carriesSolver)
      defineConstant(*module_, options.name + "Solver",
                     module_->getOrInsertGlobal("txscOpenCarriedZ3", llvm::Type::getInt8Ty(context_)));
  }

  std::string object() {
    llvm::SmallString<0> bytes;
    llvm::raw_svector_ostream stream(bytes);
    llvm::legacy::PassManager passes;
    if (machine_->addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::ObjectFile)) {
      throw std::runtime_error("this LLVM cannot write object files for x86-64");
    }
    passes.run(*module_);
    return std::string(bytes);
  }

 private:
  llvm::LLVMContext context_;
  std::unique_ptr<llvm::Module> module_;
  std::unique_ptr<llvm::TargetMachine> machine_;
};

}  // namespace

std::string compileToObject(const ir::Program& program) { return OptimisedModule(program, {}).object(); }

std::string llvmText(const ir::Program& program) { return OptimisedModule(program, {}).text(); }

std::string objectFile(const ir::Program& program, const ObjectOptions& options) {
  OptimisedModule module(program, ir::serialise(program), options.nativeCpu);
  module.publish(options);
  return module.object();
}

std::string nativeCpuName() { return llvm::sys::getHostCPUName().str(); }

}  // namespace txsc::codegen
