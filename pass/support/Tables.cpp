#include "pass/support/Tables.h"

#include "pass/support/Compat.h"

using namespace llvm;

namespace dwell {

GlobalVariable *privateGlobal(Module &M, Constant *Value, bool IsConstant,
                              unsigned Alignment, const Twine &Name) {
  auto *Global = new GlobalVariable(M, Value->getType(), IsConstant,
                                    GlobalValue::PrivateLinkage, Value, Name);
  Global->setAlignment(Align(Alignment));
  // Tables reach each other by 32-bit offsets, so however long they are, they
  // must not go among the program's large arrays.
  keepAmongSmallData(*Global);
  return Global;
}

GlobalVariable *placeholderFor(Module &M) {
  return privateGlobal(M, ConstantInt::get(Type::getInt8Ty(M.getContext()), 0),
                       false, 8, "");
}

Constant *replacePlaceholder(GlobalVariable &Placeholder, Constant *Contents,
                             bool IsConstant, const Twine &Name) {
  Constant *Table = ConstantExpr::getPointerCast(
      privateGlobal(*Placeholder.getParent(), Contents, IsConstant, 8, Name),
      Placeholder.getType());
  Placeholder.replaceAllUsesWith(Table);
  Placeholder.eraseFromParent();
  return Table;
}

Constant *byteAt(GlobalVariable *Base, size_t Offset) {
  LLVMContext &Context = Base->getContext();
  return ConstantExpr::getGetElementPtr(
      Type::getInt8Ty(Context), Base,
      ConstantInt::get(Type::getInt64Ty(Context), Offset));
}

Constant *relative(Constant *Target, Constant *Field) {
  IntegerType *Wide = Type::getInt64Ty(Field->getContext());
  IntegerType *Narrow = Type::getInt32Ty(Field->getContext());
  return ConstantExpr::getTrunc(
      ConstantExpr::getSub(ConstantExpr::getPtrToInt(Target, Wide),
                           ConstantExpr::getPtrToInt(Field, Wide)),
      Narrow);
}

} // namespace dwell
