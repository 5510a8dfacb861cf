// What the compilers build: run as "program a" or "program b". It has local functions, indirect
// and virtual calls, copies of varying size, and functions too large for a hash that is not an MD5.
// It includes no header, so that any clang compiles it with any C++ library.
#define KEEP __attribute__((noinline))

volatile int sink;
char source[600], target[600];

extern "C" {
KEEP static int local_function(int n) { return n % 3 ? n + 1 : n / 3; }
}

KEEP int is_leap(int year) { return (year % 4 == 0 && year % 100 != 0) || year % 400 == 0; }

int never_called(int n) { return n > 0 ? n : -n; }

inline int never_emitted(int n) { return n ? 1 : 2; }

#define LARGE_FUNCTION(name, comparison)                \
  KEEP int name(int n) {                                \
    for (int i = 0; i < n % 7; ++i) {                   \
      if (i comparison 2 && n % 2) sink = i;            \
      else if (i comparison 4 || !(n % 5)) continue;    \
      while (sink > 9) sink = sink / 2;                 \
      if (n > 60) break;                                \
    }                                                   \
    return n comparison 30 ? sink : 0;                  \
  }
LARGE_FUNCTION(less, <)
LARGE_FUNCTION(greater, >)
LARGE_FUNCTION(equal, ==)
LARGE_FUNCTION(unequal, !=)
LARGE_FUNCTION(at_most, <=)

struct Animal {
  KEEP virtual int legs() const { return 4; }
};
struct Bird : Animal {
  KEEP int legs() const override { return 2; }
};

KEEP int legs_of(const Animal& animal) { return animal.legs(); }
KEEP int apply(int (*function)(int), int n) { return function(n); }
KEEP void copy(unsigned long size) { __builtin_memcpy(target, source, size); }

int main(int, char** argv) {
  const bool is_first = argv[1][0] == 'a';
  int (*const functions[])(int) = {local_function, is_leap, less, greater, equal, unequal, at_most};
  const Animal dog;
  const Bird hen;
  for (int i = 0; i < (is_first ? 5000 : 1300); ++i) {
    sink = apply(functions[i % 2 ? 0 : i % (is_first ? 5 : 7)], i % 100);
    sink = legs_of(i % (is_first ? 9 : 2) ? dog : hen);
    copy(i % 4 ? 8 : is_first ? 64 : 600);
  }
}
