// With -g, gdb stops at Java's lines and shows its frames, variables, fields, arrays and strings.
// REQUIRES: gdb
// RUN: rm -rf %t && split-file %s %t && cd %t && %javac -g -d classes shop/Main.java
// RUN: %jaot -cp classes shop.Main -g -O0 -o plain && %jaot -cp classes shop.Main -g -o optimized
// RUN: gdb -nx -batch -iex 'set auto-load off' -x dwarf.gdb plain 2>&1 | FileCheck dwarf.gdb
// RUN: gdb -nx -batch -iex 'add-auto-load-safe-path %t' -x script.gdb plain 2>&1 | FileCheck script.gdb
// RUN: gdb -nx -batch -iex 'add-auto-load-safe-path %t' -x optimized.gdb optimized 2>&1 | FileCheck optimized.gdb

//--- shop/Main.java
package shop;

import java.util.*;

public class Main {
  enum Size { SMALL, LARGE }
  static class Item { String name; int[] prices; Item next; Size size = Size.LARGE; }
  static class Gift extends Item { double discount = 0.5; }

  static int calls;
  static String owner = "Ωmega";
  Item first = new Gift();

  long total(int count, String label) {
    long sum = 0;
    for (int index = 0; index < count; index++) {
      char initial = label.charAt(index);
      sum += first.prices[index] + initial;
    }
    boolean isLarge = sum > 100;
    System.out.println(label + " " + sum + " " + isLarge);
    return sum + count;
  }

  public static void main(String[] args) {
    Main cart = new Main();
    cart.first.name = "tea";
    cart.first.prices = new int[] {3, 5, 8};
    cart.first.next = new Item();
    Object list = new ArrayList<>(List.of("a", new LinkedHashMap<>(Map.of(1, 2L))));
    Map<String, Object> map = new HashMap<>(Map.of("key", new String[] {"x", null}));
    calls = 7;
    System.gc();
    System.out.println(cart.total(args.length + 2, "ab") + " " + list + map.size());
  }
}

//--- dwarf.gdb
info line shop.Main.total
# CHECK: Line 15 of "shop/Main.java" starts at address
break Main.java:15
break Main.java:21
run
backtrace 2
# CHECK: #0 shop.Main.total (this=0x{{.*}}, count=2, label=0x{{.*}}) at shop/Main.java:15
# CHECK-NEXT: in shop.Main.main (args=0x{{.*}}) at shop/Main.java:34
print *label
# CHECK: {class = java.lang.String.class, latin1 = "ab",
print this.first.name.latin1
# CHECK-NEXT: = "tea"
print this.first.prices.data
# CHECK-NEXT: = {3, 5, 8}
print *this.first
# CHECK-NEXT: = {class = shop.Main$Gift.class, name = 0x
print 'shop.Main'.calls
# CHECK-NEXT: = 7
print 'shop.Main'.owner.utf16
# CHECK-NEXT: = u"Ωmega"
next 3
info locals
# CHECK: initial = 97 u'a'
# CHECK-NEXT: index = 0
# CHECK-NEXT: sum = 0
set variable this.first.prices.data[0] = 4
continue
info locals
# CHECK: 21 System.out.println
# CHECK-NEXT: isLarge = true
# CHECK-NEXT: sum = 204
set variable sum = 1
finish
# CHECK: Value returned is {{.*}} = 3

//--- script.gdb
break shop.Main.total
run
# CHECK: shop.Main.total (this=shop.Main@{{.*}}, count=2, label="ab") at shop/Main.java:15
print *this.first
# CHECK: {class = shop.Main$Gift.class, discount = 0.5, name = "tea", prices = int[3] = {3, 5, 8}, next = shop.Main$Item@{{.*}}, size = LARGE}
print $actual(this.first).discount
# CHECK-NEXT: = 0.5
print 'shop.Main'
# CHECK-NEXT: = {calls = 7, owner = "Ωmega"}
up
info locals
# CHECK: map = java.util.HashMap = {["key"] = java.lang.String[2] = {"x", null}}
# CHECK-NEXT: list = java.util.ArrayList = {"a", java.util.LinkedHashMap = {[1] = 2}}

//--- optimized.gdb
break shop.Main.total
run
# CHECK: shop.Main.total (this=shop.Main@{{.*}}, count=2, label="ab")
print this.first.prices
# CHECK: = int[3] = {3, 5, 8}
up
# CHECK: shop.Main.main (args=java.lang.String[0]) at shop/Main.java:34
