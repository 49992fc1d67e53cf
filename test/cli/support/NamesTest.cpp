#include "common/names/Names.h"
#include "cli/analysis/Labels.h"
#include "cli/support/Text.h"
#include "cli/support/Units.h"
#include "test/cli/Fixture.h"

namespace dwell::test {
namespace {

std::string nameOf(const std::string &Symbol) {
  return readableName(Symbol, "");
}

Words labels(const Words &Names) {
  std::vector<Function> Functions(Names.size());
  std::vector<const Function *> Pointers;
  for (size_t I = 0; I != Names.size(); ++I) {
    Functions[I].Name = Names[I];
    Pointers.push_back(&Functions[I]);
  }
  return labelsOf(Pointers);
}

TEST(Names, Cxx) {
  EXPECT_EQ(nameOf("_ZN2ns1fEi"), "ns::f(int)");
  EXPECT_EQ(nameOf("_Z1fv.resume"), "f() (.resume)");
  EXPECT_EQ(nameOf("_Z1fv.cold.1"), "f() (.cold.1)");
  EXPECT_EQ(nameOf("_ZL1fv.__uniq.1234.llvm.99"), "f()");
  EXPECT_EQ(nameOf("_Z1fv@plt"), "f() (.plt)");
  EXPECT_EQ(nameOf("_Zbroken"), "_Zbroken");
  EXPECT_EQ(nameOf("i"), "i");
  EXPECT_EQ(qualifiedName("_ZN2ns1fIiEEvT_"), "ns::f<int>");
}

TEST(Names, GenericLambdas) {
  const std::pair<const char *, const char *> Cases[] = {
      {"_ZZN3app4workEvENK3$_0clIS0_EEiRT_i", "app::work::$_0::operator()"},
      {"_ZZ1fvENK3$_1clIlJcEEEDaT_DpT0_", "f::$_1::operator()"},
      {"_ZZ1fvENK3$_4cvPFDaT_EIiEEv", "f::$_4::operator auto (*)(int)"},
      {"_Z4sortIZZ1fvENK3$_2clIiEEDaT_EUlvE_EvS2_", "sort"}};
  for (const auto &[Symbol, Bare] : Cases)
    EXPECT_EQ(shortName(nameOf(Symbol), Detail::Bare), Bare);
}

TEST(Names, ConversionOperators) {
  const std::string String =
      "NSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE";
  const std::pair<std::string, const char *> Cases[] = {
      {"_ZNK1Lcv" + String + "Ev", "L::operator std::string() const"},
      {"_ZN1LcvSaIiEB1xEv", "L::operator std::allocator<int>()"},
      {"_ZN1Lcv2TTB2v2IS0_IiEEEv", "L::operator TT<TT<int>>()"},
      {"_ZN3BoxIiEcvPS_IPS0_EEv", "Box<int>::operator Box<Box<int>*>*()"},
      {"_ZN1LcvM3BoxIcES0_IiEEv", "L::operator Box<int> Box<char>::*()"},
      {"_ZN1LcvPFvSaIiEEEv", "L::operator void (*)(std::allocator<int>)()"},
      // The last arguments of these are the operator's own.
      {"_ZN1LcvPS_IiEEv", "L::operator L*<int>()"},
      {"_ZN1LcvT_I" + String + "EEv", "L::operator std::string<std::string>()"},
      {"_ZN1LcvSt6vectorIT_SaIS1_EEIiEEv",
       "L::operator std::vector<int><int>()"},
      {"_ZN3BoxIiEcvS_IT_EIdEEv", "Box<int>::operator Box<double><double>()"},
      {"_ZN1LcvT_IiEI3BoxEEv", "L::operator Box<int><Box>()"},
      // These are local to a conversion, or instantiated with one.
      {"_ZZN3BoxIlEcvS_IsEEvEN1L1fES1_PS2_",
       "Box<long>::operator Box<short>::L::f(Box<short>, L*)"},
      {"_ZZNK1Lcv" + String + "EvENKUlvE_clEv",
       "L::operator std::string::'lambda'::operator()() const"},
      {"_Z4callIZN1LcvSaIcEEvE1FEvv",
       "call<L::operator std::allocator<char>()::F>()"}};
  for (const auto &[Symbol, Name] : Cases)
    EXPECT_EQ(shortName(nameOf(Symbol), Detail::Both), Name);
}

TEST(Names, Rust) {
  EXPECT_EQ(nameOf("_ZN3app4work17h0123456789abcdefE"), "app::work");
  EXPECT_EQ(
      nameOf("_ZN3app4main28_$u7b$$u7b$closure$u7d$$u7d$17h0123456789abcdefE"),
      "app::main::{{closure}}");
  EXPECT_EQ(nameOf("_ZN38_$LT$a..V$LT$T$GT$$u20$as$u20$Drop$GT$"
                   "4drop17h0123456789abcdefE.llvm.7"),
            "<a::V<T> as Drop>::drop");
  EXPECT_EQ(nameOf("_RNvCs1234_3app4work"), "app::work");
  EXPECT_EQ(shortName("app::work::<u8>", Detail::Bare), "app::work");
}

TEST(Names, Fortran) {
  EXPECT_EQ(nameOf("_QMgridPrelax"), "grid::relax");
  EXPECT_EQ(nameOf("_QMgridFrelaxPinner"), "grid::relax::inner");
  EXPECT_EQ(nameOf("_QFPhelper"), "helper");
  EXPECT_EQ(nameOf("_QQmain"), "main program");
  EXPECT_EQ(readableName("solve_", "/a/b.F90"), "solve");
  EXPECT_EQ(readableName("solve_", "/a/b.c"), "solve_");
}

TEST(Names, OpenMPConstructs) {
  EXPECT_EQ(nameOf("solve.omp_region.2"), "solve (parallel region 2)");
  EXPECT_EQ(nameOf("_ZN2ns1fEi.omp_task.1.llvm.7"), "ns::f(int) (task 1)");
  EXPECT_EQ(shortName("void ns::f<int>(int) (task 1)"), "ns::f<...> (task 1)");
  EXPECT_EQ(readableName("s_.omp_teams.1", "a.f90"), "s (teams region 1)");
  EXPECT_EQ(nameOf("solve.omp_task.x"), "solve.omp_task.x");
}

TEST(Names, ATypeNamedTaskIsNoOpenMPConstruct) {
  EXPECT_EQ(shortName("post(std::function<void (task const&)>)"), "post");
  EXPECT_EQ(shortName("queue<void (task const&)>::pop()"), "queue<...>::pop");
  EXPECT_EQ(shortName("post(std::function<void (task const&)>) (task 12)"),
            "post (task 12)");
}

TEST(Names, ASymbolThatWouldExplodeStaysAsItIs) {
  // Each parameter is a pair of the one before.
  std::string Doubling = "_Z1f1PIiiE";
  for (const char Last : std::string("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
    Doubling += std::string("S_IS") + Last + "_S" + Last + "_E";
  EXPECT_CONTAINS(nameOf(Doubling.substr(0, 80)), "f(P<int, int>, P<P<int, ");
  EXPECT_EQ(nameOf(Doubling), Doubling);
  const std::string Deep = "_Z1f" + std::string(100000, 'P') + "i";
  EXPECT_EQ(nameOf(Deep), Deep);
  EXPECT_EQ(nameOf("_Z1f" + std::string(8000, 'P') + "i").substr(0, 7),
            "f(int**");
}

TEST(Names, StableSymbolsSurviveARebuild) {
  EXPECT_EQ(stableSymbol("_ZN3app1f17h0123456789abcdefE"),
            stableSymbol("_ZN3app1f17hfedcba9876543210E"));
  EXPECT_EQ(stableSymbol("_RNvCs1234_3app1f"), stableSymbol("_RNvCs99_3app1f"));
  EXPECT_EQ(stableSymbol("f.llvm.123"), "f");
  EXPECT_NE(stableSymbol("_Z1fv.resume"), stableSymbol("_Z1fv"));
}

TEST(Names, OnlyACopyOrAPartHasAnotherOriginal) {
  EXPECT_EQ(originalSymbol("f.specialized.12"), "f");
  EXPECT_EQ(originalSymbol("f.specialized.1.specialized.2"), "f");
  EXPECT_EQ(originalSymbol("f.specialized.1.resume"), "f");
  for (const char *Symbol : {"f", "f.specialized."})
    EXPECT_EQ(originalSymbol(Symbol), Symbol);
}

TEST(Names, Shortening) {
  const std::pair<const char *, const char *> Cases[] = {
      {"ns::f(int) const &", "ns::f"},
      {"std::pair<int, long> ns::M<a<b> >::find<int>(int)",
       "ns::M<...>::find<...>"},
      {"(anonymous namespace)::f[abi:cxx11]()", "f"},
      {"A::operator()(int) const", "A::operator()"},
      {"lib::json_abi_v3_11_2::lts_x::f()", "lib::lts_x::f"},
      {"A::operator[](int)", "A::operator[]"},
      {"A::operator->()", "A::operator->"},
      {"bool operator<<int>(A<int>)", "operator<<...>"},
      {"B& operator<<<int>(B&, int)", "operator<<<...>"},
      {"A::operator unsigned long() const", "A::operator unsigned long"},
      {"B<int>::operator V<char><char>()", "B<...>::operator V<...>"},
      {"A::operator void (*)(int)() const", "A::operator void (*)(int)"},
      {"ns::operator\"\" _km(long double)", "ns::operator\"\" _km"},
      {"void größeoperator<int>(int)", "größeoperator<...>"},
      {"void (*find<int>(int))(char)", "find<...>"},
      {"int (S::*find<int>(int))()", "find<...>"},
      {"void f<int>(int) requires (C<int> && 1 < 2)", "f<...>"},
      {"geo::Box@shapes.flat::area(geo::Unit@shapes)", "geo::Box::area"},
      {"operator new[](unsigned long)", "operator new[]"},
      {"f(int)::$_0::operator()() const", "f::$_0::operator()"},
      {"A::f() const::'lambda'(int)::operator()(int) const",
       "A::f::'lambda'::operator()"},
      {"decltype(fp->g(fp0)) call<F>(F)", "call<...>"},
      {"std::enable_if<N < 3, void>::type f<2>()", "f<...>"},
      {"void f<&A::operator>(int)>()", "f<...>"},
      {"non-virtual thunk to A::f()", "non-virtual thunk to A::f"},
      {"task(int) (.resume)", "task (.resume)"},
      {"std::__cxx11::basic_string<char, std::char_traits<char>, "
       "std::allocator<char> >::append(char const*)",
       "std::string::append"},
      {"<alloc::vec::Vec<T> as core::ops::Drop>::drop",
       "alloc::vec::Vec::drop"},
      {"core::ptr::drop_in_place<(u8, u8)>", "core::ptr::drop_in_place<...>"},
      {"main program", "main program"},
      {"f<(", "f<("}};
  for (const auto &[Name, Short] : Cases)
    EXPECT_EQ(shortName(Name), Short);
}

TEST(Names, LabelsKeepWhatTellsFunctionsApart) {
  EXPECT_EQ(labels({"f(int)", "f(ns::T const&)", "g(int)"}),
            (Words{"f(int)", "f(T const&)", "g"}));
  EXPECT_EQ(labels({"P<J<a, b>, in::File>::run(int)",
                    "P<J<a, b>, in::Text>::run(int)"}),
            (Words{"P<J<...>, File>::run", "P<J<...>, Text>::run"}));
  EXPECT_EQ(labels({"f(a::T)", "f(b::T)"}), (Words{"f(a::T)", "f(b::T)"}));
  EXPECT_EQ(labels({"f(int)", "f(int)"}), (Words{"f", "f"}));
}

TEST(Names, LabelsTellTheVariantsOfADestructorApart) {
  const auto LabelsFor = [](const Words &Symbols) {
    DumpText Dump;
    for (const std::string &Symbol : Symbols)
      Dump.function(Symbol);
    return labelsOf(profileOf(Dump));
  };
  EXPECT_EQ(LabelsFor({"_ZN1AD0Ev"}), Words{"A::~A"});
  EXPECT_EQ(LabelsFor({"_ZN1AD0Ev", "_ZN1AD2Ev"}),
            (Words{"A::~A (deleting)", "A::~A"}));
  EXPECT_EQ(LabelsFor({"_ZN1AC1Ev", "_ZN1AC2Ei", "_ZN1AC2Ev"}),
            (Words{"A::A()", "A::A(int)", "A::A() (base)"}));
}

TEST(Text, ControlCharactersAndBadBytesAreSpelledOut) {
  EXPECT_EQ(printable("a\033[2J\n\177"), "a\\x1b[2J\\x0a\\x7f");
  EXPECT_EQ(printable("\xC2\x9B\xFF\xE6"), "\\xc2\\x9b\\xff\\xe6");
  EXPECT_EQ(printable(std::string("\xE2\x80") + "\xAE"), "\\xe2\\x80\\xae");
  EXPECT_EQ(printable("\u06cc\u200c\u0631"), "\u06cc\u200c\u0631");
  EXPECT_EQ(columnsOf("\u06cc\u200c\u0631"), 2U);
  EXPECT_EQ(printable("größe 日本"), "größe 日本");
}

TEST(Text, ElisionCountsColumns) {
  EXPECT_EQ(elideEnd("日本語です", 6), "日本…");
  EXPECT_EQ(elideMiddle("abcdefghij", 7), "abc…hij");
  for (size_t Room = 0; Room != 12; ++Room)
    EXPECT_LE(columnsOf(elideMiddle("a日本語ですb", Room)), Room);
}

TEST(Text, ShellWords) {
  EXPECT_EQ(shellWord("ns::f"), "ns::f");
  EXPECT_EQ(shellWord("f<*>'$(x)"), "'f<*>'\\''$(x)'");
}

TEST(Units, ThreeSignificantDigits) {
  const std::pair<double, const char *> Cases[] = {
      {0, "0 ns"},         {2.54, "2.5 ns"},   {999.4, "999 ns"},
      {999.6, "1.00 µs"},  {9996, "10.0 µs"},  {15.84e6, "15.8 ms"},
      {999.7e6, "1.00 s"}, {7200e9, "7,200 s"}};
  for (const auto &[Ns, Text] : Cases)
    EXPECT_EQ(formatTime(Ns), Text);
  EXPECT_EQ(formatRoundCount(29.54e6), "29.5 M");
  EXPECT_EQ(formatSignedCount(INT64_MIN), "-9,223,372,036,854,775,808");
}

} // namespace
} // namespace dwell::test
