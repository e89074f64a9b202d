#include <fmt/core.h>
#include <llvm/IR/Module.h>

#include <stdexcept>

#include "codegen/emit.h"
#include "codegen/emitter.h"
#include "ir/walk.h"

namespace txsc::codegen {

llvm::GlobalVariable* defineConstant(llvm::Module& module, std::string_view name, llvm::Constant* value) {
  auto* global = llvm::cast<llvm::GlobalVariable>(module.getOrInsertGlobal(name, value->getType()));
  global->setInitializer(value);
  global->setConstant(true);
  return global;
}

ModuleEmitter::ModuleEmitter(const ir::Program& program, llvm::Module& module)
    : program_(program), module_(module), calls_(program), shapes_(program.sorts.size()) {
  constexpr std::size_t mostFields = (1U << TXSC_FIELD_COUNT_BITS) - 1, mostConstructors = TXSC_CONSTRUCTOR_LIMIT;
  if (program.constructors.size() > mostConstructors) {
    throw std::runtime_error(fmt::format("the specification has more than {} constructors", mostConstructors));
  }
  for (const ir::Constructor& constructor : program.constructors) {
    if (constructor.fields.size() > mostFields) {
      throw std::runtime_error(fmt::format("constructor `{}` has more than {} fields", constructor.name, mostFields));
    }
    SortShape& shape = shapes_[constructor.sort.index];
    ++(constructor.fields.empty() ? shape.inlineConstructors : shape.cellConstructors);
  }
}

llvm::Function* ModuleEmitter::declare(const llvm::Twine& name, llvm::ArrayRef<llvm::Type*> parameters) {
  llvm::LLVMContext& context = module_.getContext();
  llvm::SmallVector<llvm::Type*> all{llvm::PointerType::getUnqual(context)};
  all.append(parameters.begin(), parameters.end());
  auto* type = llvm::FunctionType::get(llvm::Type::getInt64Ty(context), all, false);
  auto* function = llvm::Function::Create(type, llvm::Function::InternalLinkage, name, module_);
  function->setDoesNotThrow();
  function->getArg(0)->setName("context");
  function->addParamAttr(0, llvm::Attribute::getWithDereferenceableBytes(context, sizeof(TxscContext)));
  return function;
}

llvm::Function* ModuleEmitter::functionFor(ir::FunctionId function, Version version) {
  if (version == Version::Probing && !calls_.branches(function)) version = Version::General;
  llvm::Function*& made = functions_[{function, version}];
  if (made != nullptr) return made;
  const ir::Function& source = program_.functions[function];
  const std::vector<llvm::Type*> words(source.parameters.size(), llvm::Type::getInt64Ty(module_.getContext()));
  made = declare(source.name + (version == Version::Assuming  ? assumingSuffix
                                : version == Version::Probing ? ".probing"
                                                              : ".general"),
                 words);
  // Only this convention can jump between functions with different parameters.
  made->setCallingConv(calls_.isMutuallyRecursive(function) ? llvm::CallingConv::Tail : llvm::CallingConv::Fast);
  for (std::size_t i = 0; i < source.parameters.size(); ++i) made->getArg(i + 1)->setName(source.parameters[i].name);
  unwritten_.emplace_back(function, version);
  return made;
}

llvm::Function* ModuleEmitter::entryFor(const ir::Function& source, Version version) {
  llvm::Function* entry = declare(source.name + (version == Version::Probing ? ".probed" : ".entry"),
                                  {llvm::PointerType::getUnqual(module_.getContext())});
  FunctionEmitter(*this, program_.functions.idOf(source), version, entry).emitEntry();
  return entry;
}

std::vector<llvm::Constant*> ModuleEmitter::probedEntries() {
  std::vector<llvm::Constant*> entries(
      program_.functions.size(), llvm::ConstantPointerNull::get(llvm::PointerType::getUnqual(module_.getContext())));
  const auto add = [&](const ir::Formula& formula) {
    if (formula.kind == ir::Formula::Kind::Call && calls_.branches({formula.index}) &&
        entries[formula.index]->isNullValue())
      entries[formula.index] = entryFor(program_.functions[{formula.index}], Version::Probing);
  };
  for (const ir::Edge& edge : program_.edges) ir::forEachFormula(edge, add);
  for (const ir::Behaviour& behaviour : program_.behaviours) ir::forEachPart(behaviour, add);
  // The sampler tries these on guessed values, and counts their probes to stop one that does not end.
  const auto isStandard = [](const ir::Variable& parameter) { return parameter.sort.index <= ir::regexSort.index; };
  for (const ir::Function& function : program_.functions) {
    const ir::FunctionId id = program_.functions.idOf(function);
    if (calls_.isRecursive(id) && std::ranges::all_of(function.parameters, isStandard))
      entries[id.index] = entryFor(function, Version::Probing);
  }
  return entries;
}

void ModuleEmitter::emit(std::string_view serialised) {
  llvm::IRBuilder<> builder(module_.getContext());
  std::vector<llvm::Constant*> entries;
  for (const ir::Function& source : program_.functions) entries.push_back(entryFor(source, Version::General));
  const std::vector<llvm::Constant*> probed = probedEntries();
  while (!unwritten_.empty()) {
    const Key key = unwritten_.back();
    unwritten_.pop_back();
    FunctionEmitter(*this, key.first, key.second, functions_[key]).emitFunction();
  }

  const auto definePrivate = [&](const char* name, llvm::Constant* value) {
    llvm::GlobalVariable* global = defineConstant(module_, name, value);
    global->setLinkage(llvm::GlobalValue::PrivateLinkage);
    return global;
  };
  auto* tableType = llvm::ArrayType::get(builder.getPtrTy(), entries.size());
  auto* bytes = llvm::ConstantDataArray::getString(module_.getContext(), serialised, false);
  defineConstant(
      module_, moduleSymbol,
      llvm::ConstantStruct::getAnon({builder.getInt64(TXSC_ABI_VERSION), definePrivate("program", bytes),
                                     builder.getInt64(serialised.size()),
                                     definePrivate("functions", llvm::ConstantArray::get(tableType, entries)),
                                     definePrivate("probed", llvm::ConstantArray::get(tableType, probed))}));
}

std::unique_ptr<llvm::Module> emit(const ir::Program& program, std::string_view serialised,
                                   llvm::LLVMContext& context) {
  auto module = std::make_unique<llvm::Module>("model", context);
  ModuleEmitter(program, *module).emit(serialised);
  return module;
}

}  // namespace txsc::codegen
