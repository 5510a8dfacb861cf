#include "base/demangle/demangle.hpp"

#include <gtest/gtest.h>

#include <array>
#include <random>
#include <span>
#include <vector>

#include "base/demangle/limits.hpp"
#include "base/names/symbol_name.hpp"

namespace proflens {
namespace {

struct Case {
  std::string_view symbol;
  std::string_view readable;
};

// As llvm-cxxfilt spells them.
constexpr Case kCxx[] = {
    {"_Z10make_shapeii", "make_shape(int, int)"},
    {"__ZNK6Square4areaEv", "Square::area() const"},
    {"_Z5clampIiET_S0_S0_S0_", "int clamp<int>(int, int, int)"},
    {"_Z3sumIJicEEvDpRKT_", "void sum<int, char>(int const&, char const&)"},
    {"_Z4fillILi2EEvRAT__i", "void fill<2>(int (&) [2])"},
    {"_ZN3BoxcvT_IiEEv", "Box::operator int<int>()"},
    {"_Z4nest3BoxIS_IS_IiEEE", "nest(Box<Box<Box<int>>>)"},
    {"_ZZ4mainENK3$_0clEv", "main::$_0::operator()() const"},
    {"_ZZ1fvENKUliE0_clEi", "f()::'lambda0'(int)::operator()(int) const"},
    // llvm-cxxfilt refuses these two from release 18 on.
    {"_ZZ4mainENK3$_0clIiEEDaT_", "auto main::$_0::operator()<int>(int) const"},
    {"_ZZ1fIcEvT_EN1A1gIidEEvT0_", "void void f<char>(char)::A::g<int, double>(double)"},
    {"_ZZ1fvEN1A1gE_0v", "f()::A::g()"},
    {"_ZZ1fvEN1A1gE__12_v", "f()::A::g()"},
    {"_ZZ1fvE1x12", "f()::x"},
    {"_Z1fDn", "f(std::nullptr_t)"},
    {"_Z1fITk5SmalliEvT_", "void f<int>(int)"},
    {"_Z1fILd3ff8000000000000EEvv", "void f<0x1.8p+0>()"},
    {"_ZL4stepv.__uniq.123.llvm.45", "step() (.__uniq.123.llvm.45)"},
    {"_Z4stepv.cold", "step() (.cold)"},
};

// The Rust symbols are what rustc 1.95 wrote for a small crate named p.
constexpr Case kRustLegacy[] = {
    {"_ZN1p4main17h5c88a7e8304aa465E", "p::main"},
    {"__ZN1p4main17h5c88a7e8304aa465E.llvm.7", "p::main (.llvm.7)"},
    {"_ZN1p13gr$uf6$$udf$e17hb82ae61fcbe17867E", "p::größe"},
    {"_ZN1p4main28_$u7b$$u7b$closure$u7d$$u7d$17h058fd89e4ba7017cE", "p::main::{{closure}}"},
    {"_ZN65_$LT$$LP$T$C$$RF$mut$u20$$u5b$u8$u5d$$RP$$u20$as$u20$p..Shape$GT$"
     "4name17ha5193a754281a1c3E",
     "<(T,&mut [u8]) as p::Shape>::name"},
};

constexpr Case kRustV0[] = {
    {"__RNvCs12jkoC9p3aE_1p4main.llvm.7", "p::main (.llvm.7)"},
    {"_RINvCs12jkoC9p3aE_1p2tyDG_INtNtNtCsgEmfK2I1SDS_4core3ops8function2FnTRL0_hEEp6OutputhEL_"
     "EB2_",
     "p::ty::<dyn for<'a> core::ops::function::Fn<(&'a u8,), Output = u8>>"},
    {"_RINvCs12jkoC9p3aE_1p2tyDNtNtNtNtCsgEmfK2I1SDS_"
     "4core4iter6traits8iterator8Iteratorp4ItemhNtNtBu_6marker4SendEL_EB2_",
     "p::ty::<dyn core::iter::traits::iterator::Iterator<Item = u8> + core::marker::Send>"},
    {"_RINvCs12jkoC9p3aE_1p2tyFG0_RL1_hFG_QL0_hRL1_hEuERL1_hEB2_",
     "p::ty::<for<'a, 'b> fn(&'a u8, for<'c> fn(&'c mut u8, &'b u8)) -> &'a u8>"},
    {"_RINvCs12jkoC9p3aE_1p2tyFG_RL0_DNtB2_5ShapeEL0_EuEB2_",
     "p::ty::<for<'a> fn(&'a dyn p::Shape + 'a)>"},
    {"_RINvCs12jkoC9p3aE_1p2tyFK8C_unwindEuEB2_", R"(p::ty::<extern "C-unwind" fn()>)"},
    {"_RINvCs12jkoC9p3aE_1p2tyFUKChvEzEB2_", R"(p::ty::<unsafe extern "C" fn(u8, ...) -> !>)"},
    {"_RINvCs12jkoC9p3aE_1p2tyTAhj3_ThEPhOShEEB2_",
     "p::ty::<([u8; 3], (u8,), *const u8, *mut [u8])>"},
    {"_RINvCs12jkoC9p3aE_1p2tyTabcdRefhijlmnostuxyEEB2_",
     "p::ty::<(i8, bool, char, f64, &str, f32, u8, isize, usize, i32, u32, i128, u128, i16, u16, "
     "(), i64, u64)>"},
    {"_RINvCs12jkoC9p3aE_1p2tyWPhuEB2_", "p::ty::<*const u8 is !null>"},
    {"_RINvCs12jkoC9p3aE_1p2tyWaORan5_an1_Ra1_a9_EEB2_", "p::ty::<i8 is -5..=-1 | 1..=9>"},
    {"_RINvCs12jkoC9p3aE_1p2tyWhRh1_h9_EB2_", "p::ty::<u8 is 1..=9>"},
    {"_RINvCs12jkoC9p3aE_1p3intKa0_Ko7_Kb0_Kce9_EB2_", R"(p::int::<0, 7, false, '\u{e9}'>)"},
    {"_RINvCs12jkoC9p3aE_1p3intKan80_Koffffffffffffffffffffffffffffffff_Kb1_Kc27_EB2_",
     R"(p::int::<-128, 0xffffffffffffffffffffffffffffffff, true, '\''>)"},
    {"_RINvNtCs12jkoC9p3aE_1p1n1aKRAh1_h2_EKTh3_EEB4_", "p::n::a::<&[1, 2], (3,)>"},
    {"_RINvNtCs12jkoC9p3aE_1p1n1eKVNtNtB2_1E1UUKVNtBs_1TTh1_b1_EKVNtBs_1SS1xln2_EEB4_",
     "p::n::e::<p::n::E::U, p::n::E::T(1, true), p::n::E::S { x: -2 }>"},
    {"_RINvNtCs12jkoC9p3aE_1p1n1sKRe6122c3a90a_EB4_", R"(p::n::s::<"a\"\u{e9}\n">)"},
    {"_RNCNCNvCs12jkoC9p3aE_1p4main0s_0B5_", "p::main::{closure#0}::{closure#1}"},
    {"_RNSNvYNCNvCs12jkoC9p3aE_1p4mains_0INtNtNtCsgEmfK2I1SDS_4core3ops8function6FnOnceuE9call_"
     "once6vtableB8_",
     "<p::main::{closure#1} as core::ops::function::FnOnce<()>>::call_once::{shim:vtable#0}"},
    {"_RNvCs12jkoC9p3aE_1pu11m7rr36a9z2a", "p::计数器"},
    {"_RNvCs12jkoC9p3aE_1pu9gre_6ka8i", "p::größe"},
    {"_RNvMCs12jkoC9p3aE_1pINtB2_4GridhKj2_E4areaB2_", "<p::Grid<u8, 2>>::area"},
    {"_RNvNvMCs12jkoC9p3aE_1pINtB4_4GridpKpE4area5inner", "<p::Grid<_, _>>::area::inner"},
    {"_RNvXs_Cs12jkoC9p3aE_1pThQShENtB4_5Shape4nameB4_", "<(u8, &mut [u8]) as p::Shape>::name"},
    {"_RNvYThQShENtCs12jkoC9p3aE_1p5Shape5sidesBa_", "<(u8, &mut [u8]) as p::Shape>::sides"},
};

void expect_readable(std::span<const Case> cases) {
  for (const Case& item : cases) EXPECT_EQ(demangle_symbol(item.symbol), item.readable);
}

bool is_unchanged(std::string_view symbol) { return demangle_symbol(symbol) == symbol; }

std::string repeat(std::string_view text, size_t count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

std::string with_length(const std::string& name) { return std::to_string(name.size()) + name; }

// Both schemes write 0 as `_`, and any other number as the digits of the one before it.
std::string reference(char tag, size_t number, size_t base) {
  constexpr std::string_view kBase36 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  constexpr std::string_view kBase62 =
      "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  std::string text = "_";
  for (size_t rest = number - 1; number > 0; number = rest /= base) {
    text.insert(text.begin(), (base == 36 ? kBase36 : kBase62)[rest % base]);
  }
  return tag + text;
}

// f(A, A<A, A>, A<A<A, A>, A<A, A>>, ...)
std::string doubling_cxx(size_t levels) {
  std::string symbol = "_Z1f1A";
  for (size_t level = 0; level < levels; ++level)
    symbol += "S_I" + repeat(reference('S', level, 36), 2) + "E";
  return symbol;
}

// f::<u8, (u8, u8), ((u8, u8), (u8, u8)), ...>
std::string doubling_rust(size_t levels) {
  std::string body = "IC1fh";
  for (size_t previous = body.size() - 1; levels > 0; --levels) {
    const std::string pair = "T" + repeat(reference('B', previous, 62), 2) + "E";
    previous = body.size();
    body += pair;
  }
  return "_R" + body + "E";
}

TEST(SplitFilePrefix, FindsTheFileOfALocalSymbol) {
  const std::vector<std::array<std::string_view, 3>> cases = {
      {"lib/util.c;helper", "lib/util.c", "helper"},
      {"main.cpp:_ZL4stepv", "main.cpp", "_ZL4stepv"},
      {"C:\\a.c:f", "C:\\a.c", "f"},
      {"C:/a;b/[id].c;f", "C:/a;b/[id].c", "f"},
      {"a.m:-[Foo bar:baz:]", "a.m", "-[Foo bar:baz:]"},
      {"a.m;__15+[Foo(X) bar:]_block_invoke", "a.m", "__15+[Foo(X) bar:]_block_invoke"},
      {"a.cpp:ns::f", "a.cpp", "ns::f"},
      {"p.4a24629e3113fe20-cgu.0;_RNvC1p4main", "p.4a24629e3113fe20-cgu.0", "_RNvC1p4main"},
      {"main.swift:__tlcd_line:3:1", "main.swift", "__tlcd_line:3:1"},
  };
  for (const auto& [name, file, symbol] : cases) {
    EXPECT_EQ(split_file_prefix(name).file, file);
    EXPECT_EQ(split_file_prefix(name).symbol, symbol);
  }
}

TEST(SplitFilePrefix, LeavesOtherNamesWhole) {
  for (const std::string_view name :
       {"", "main", "-[Foo bar:baz:]", "ns::f", "f[abi:cxx11]", "C:\\a.c", ":", ";f", "a.c:"}) {
    EXPECT_EQ(split_file_prefix(name).file, "");
    EXPECT_EQ(split_file_prefix(name).symbol, name);
  }
}

TEST(Demangle, ReadsCxx) { expect_readable(kCxx); }
TEST(Demangle, ReadsLegacyRust) { expect_readable(kRustLegacy); }
TEST(Demangle, ReadsRustV0) { expect_readable(kRustV0); }

TEST(Demangle, LeavesOtherAndMalformedNamesAlone) {
  for (const std::string_view name : {"",
                                      "f",
                                      "i",
                                      "main.cold",
                                      "?f@@YAXXZ",
                                      "_Z",
                                      "_Z9f",
                                      "_R",
                                      "_Reset",
                                      "_RC0",
                                      "_RNvC1p4mai",
                                      "_RNvC1p4mainx",
                                      "_R1NvC1p4main",
                                      "_RB_",
                                      "_RNvB_1f",
                                      "_RIC1fRL0_hE",
                                      "_RIC1fKb2_E",
                                      "_RIC1fKcd800_E",
                                      "_RIC1fKRec3_E",
                                      "_RCu1z",
                                      "_RCsZZZZZZZZZZZZ_1f",
                                      "_RC99999999999999999999f"}) {
    EXPECT_EQ(demangle_symbol(name), name);
  }
  EXPECT_TRUE(is_unchanged(std::string_view("_Z1fv\0x", 7)));
}

TEST(Demangle, NeverDecodesAControlCharacter) {
  EXPECT_EQ(demangle_symbol("_ZN6a$u1b$17h0123456789abcdefE"), "a$u1b$");
  EXPECT_EQ(demangle_symbol("_RIC1fKc1b_E"), "f::<'\\u{1b}'>");
  EXPECT_TRUE(is_unchanged("_RCu1a"));  // U+0080
}

TEST(DemangleLimits, SymbolSize) {
  const std::string symbol = "_RC1f." + std::string(kMaxSymbolSize - 6, 'x');
  EXPECT_FALSE(is_unchanged(symbol));
  EXPECT_TRUE(is_unchanged(symbol + "x"));
}

TEST(DemangleLimits, DemangledSize) {
  const auto symbol = [](size_t size) {
    const size_t around_name =
        std::string_view("::<>").size() + 100 * std::string_view("*mut ").size() + 2;
    return "_RIC" + with_length(std::string(size - around_name, 'f')) + repeat("O", 100) + "hE";
  };
  EXPECT_EQ(demangle_symbol(symbol(kMaxDemangledSize)).size(), kMaxDemangledSize);
  EXPECT_TRUE(is_unchanged(symbol(kMaxDemangledSize + 1)));
}

TEST(Demangle, LeavesNumbersAloneThatHostsPrintDifferently) {
  EXPECT_TRUE(is_unchanged("_Z1fILe3fff8000000000000000EEvv"));
  EXPECT_TRUE(is_unchanged("_Z1fILe3fff0000000000000000000000000000EEvv"));
  EXPECT_TRUE(is_unchanged("_Z1fILd0000000000000001EEvv"));
  EXPECT_EQ(demangle_symbol("_Z1fILd0000000000000000EEvv"), "void f<0x0p+0>()");
}

TEST(DemangleLimits, LongCxxSymbols) {
  EXPECT_EQ(demangle_symbol("_Z1f" + repeat("i", 10'000)), "f(" + repeat("int, ", 9'999) + "int)");
  EXPECT_EQ(demangle_symbol("_Z1f" + repeat("8TemplateI", 150) + "i" + repeat("E", 150)),
            "f(" + repeat("Template<", 150) + "int" + repeat(">", 150) + ")");
  const auto symbol = [](size_t size) {
    return "_Z" + with_length(repeat("f", size - 20)) + "iiii";
  };
  EXPECT_EQ(demangle_symbol(symbol(kMaxDemangledSize)).size(), kMaxDemangledSize);
  EXPECT_TRUE(is_unchanged(symbol(kMaxDemangledSize + 1)));
}

TEST(DemangleLimits, CxxDepth) {
  // The function and the int take a level each.
  EXPECT_FALSE(is_unchanged("_Z1f" + repeat("P", kMaxCxxDepth - 2) + "i"));
  EXPECT_TRUE(is_unchanged("_Z1f" + repeat("P", kMaxCxxDepth - 1) + "i"));
}

TEST(DemangleLimits, CxxDepthThatTheParserDoesNotReach) {
  // Each pointer is to the parameter before it.
  const auto pointers = [](size_t count) {
    std::string symbol = "_Z1fPi";
    for (size_t index = 0; index < count; ++index) symbol += "P" + reference('S', index, 36);
    return symbol;
  };
  EXPECT_EQ(demangle_symbol(pointers(2)), "f(int*, int**, int***)");
  EXPECT_TRUE(is_unchanged(pointers(10'000)));
  EXPECT_TRUE(is_unchanged("_ZN" + repeat("1a", 20'000) + "E"));
  EXPECT_TRUE(is_unchanged("_ZN1a" + repeat("B1b", 20'000) + "C1Ev"));
}

TEST(DemangleLimits, EachRecursionOfTheCxxGrammar) {
  const std::pair<std::string, std::string_view> cycles[] = {
      {"_Z1f", "P"},     {"_Z1f", "F"},    {"_Z1f", "U1a"},      {"_Z1f", "u1aI"},
      {"_Z1f", "1aI"},   {"_Z1fI", "J"},   {"_Z1fI", "Tp"},      {"_Z1fI", "Tt"},
      {"_Z1fI", "TtTy"}, {"_Z1fIX", "ng"}, {"_Z1fIXil", "di1a"}, {"_Z1fIX", "sr1aIX"},
      {"_Z", "Z"},       {"_Z", "Z1aE"},   {"_Z", "Th0_"},       {"_Z", "NUl"}};
  for (const auto& [start, cycle] : cycles) {
    for (const size_t count : {kMaxCxxDepth, (kMaxSymbolSize - 16) / cycle.size()}) {
      EXPECT_TRUE(is_unchanged(start + repeat(cycle, count))) << cycle;
    }
  }
  EXPECT_TRUE(is_unchanged("_Z1f" + repeat("u1aI", kMaxCxxDepth) + "DT" + repeat("ng", 20'000)));
}

TEST(DemangleLimits, CxxStepsThatPrintNothing) {
  // An empty pack takes back the long name, each time.
  const auto symbol = [](size_t count) {
    return "_Z1fIJEEvDp" + with_length(repeat("a", 1000)) + "IT_E" + repeat("S3_", count - 1);
  };
  EXPECT_EQ(demangle_symbol(symbol(kMaxCxxSteps / 1100)), "void f<>()");
  EXPECT_TRUE(is_unchanged(symbol(kMaxCxxSteps / 1000)));
}

TEST(DemangleLimits, RustDepth) {
  // The generic path and the u8 take a level each.
  EXPECT_FALSE(is_unchanged("_RIC1f" + repeat("R", kMaxRustDepth - 2) + "hE"));
  EXPECT_TRUE(is_unchanged("_RIC1f" + repeat("R", kMaxRustDepth - 1) + "hE"));
}

TEST(DemangleLimits, RustStepsThatPrintNothing) {
  const auto symbol = [](size_t readings) {
    return "_RIC1fCs" + repeat("0", 1024) + "_1g" + repeat("B3_", readings - 1) + "E";
  };
  EXPECT_FALSE(is_unchanged(symbol(kMaxRustSteps / 1024 - 2)));
  EXPECT_TRUE(is_unchanged(symbol(kMaxRustSteps / 1024)));
  EXPECT_TRUE(is_unchanged("_RC1fIC1gFGzzzzzzzzzz_EuE"));  // A vast binder that is not shown.
}

TEST(DemangleLimits, PunycodeSize) {
  EXPECT_FALSE(is_unchanged("_RCu" + with_length(repeat("a", kMaxPunycodeSize - 1) + "_")));
  EXPECT_TRUE(is_unchanged("_RCu" + with_length(repeat("a", kMaxPunycodeSize) + "_")));
}

TEST(DemangleLimits, ReferencesThatDoubleTheOutput) {
  EXPECT_EQ(demangle_symbol(doubling_cxx(2)), "f(A, A<A, A>, A<A<A, A>, A<A, A>>)");
  EXPECT_EQ(demangle_symbol(doubling_rust(2)), "f::<u8, (u8, u8), ((u8, u8), (u8, u8))>");
  EXPECT_FALSE(is_unchanged(doubling_cxx(12)));
  EXPECT_FALSE(is_unchanged(doubling_rust(12)));
  EXPECT_TRUE(is_unchanged(doubling_cxx(80)));
  EXPECT_TRUE(is_unchanged(doubling_rust(80)));
}

TEST(DemangleLimits, CxxTemplatesThatMultiplyTheOutput) {
  const auto local_types = [](size_t levels) {
    return "_Z1fI" + repeat("Z1gI", levels) + "i" + repeat("EvT_T_E1A", levels) + "Evv";
  };
  const auto packs = [](size_t levels) {
    return "_Z1fIJiiiiEEv" + repeat("Dp1AIT_", levels) + repeat("E", levels);
  };
  EXPECT_FALSE(is_unchanged(local_types(3)));
  EXPECT_FALSE(is_unchanged(packs(3)));
  EXPECT_TRUE(is_unchanged(local_types(60)));
  EXPECT_TRUE(is_unchanged(packs(60)));
  EXPECT_TRUE(is_unchanged("_ZN1A" + repeat("cvT_IN1A", 60) + repeat("EE", 60) + "Ev"));
}

TEST(DemangleLimits, DeepAndHugeNames) {
  for (const size_t depth : {10'000, 100'000, 10'000'000}) {
    EXPECT_TRUE(is_unchanged("_Z1f" + std::string(depth, 'P') + "i"));
    EXPECT_TRUE(is_unchanged("_RIC1f" + std::string(depth, 'R') + "hE"));
    EXPECT_TRUE(is_unchanged("_RIC1fK" + std::string(depth, 'R') + "pE"));
    EXPECT_TRUE(is_unchanged("_RIC1fWh" + std::string(depth, 'O')));
    EXPECT_TRUE(is_unchanged("_R" + std::string(depth, 'I')));
  }
}

TEST(Demangle, StaysBoundedOnMutatedSymbols) {
  std::vector<std::string_view> seeds;
  for (const auto cases : {std::span<const Case>(kCxx), {kRustLegacy}, {kRustV0}}) {
    for (const Case& item : cases) seeds.push_back(item.symbol);
  }
  std::mt19937 random(1);
  int readable = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::string name(seeds[random() % seeds.size()]);
    for (size_t edits = 1 + random() % 3; edits > 0; --edits) {
      const std::string_view donor = seeds[random() % seeds.size()];
      const std::string_view piece = donor.substr(random() % donor.size(), 1 + random() % 6);
      const size_t at = random() % name.size();
      name.replace(at, random() % 4, piece);
      if (random() % 8 == 0) name[at] = static_cast<char>(random());
    }
    const auto [file, symbol] = split_file_prefix(name);
    ASSERT_EQ(file.size() + (file.empty() ? 0 : 1) + symbol.size(), name.size()) << name;
    const std::string text = demangle_symbol(symbol);
    ASSERT_FALSE(text.empty()) << name;
    ASSERT_LE(text.size(), kMaxDemangledSize + name.size()) << name;
    readable += text != symbol ? 1 : 0;
  }
  EXPECT_GT(readable, 500);  // Or the mutations never get past the first checks.
}

}  // namespace
}  // namespace proflens
