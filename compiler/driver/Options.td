// The command line. docs/usage.md and docs/jaot.1 describe it too.
include "llvm/Option/OptParser.td"

// Both `--name value` and `--name=value`.
multiclass Valued<string name, string placeholder, string help> {
  def NAME: Separate<["--"], name>, MetaVarName<placeholder>, HelpText<help>;
  def NAME#Joined: Joined<["--"], name#"=">, Alias<!cast<Separate>(NAME)>;
}

def InputGroup: OptionGroup<"input">, HelpText<"INPUT, as for java">;
let Group = InputGroup in {
  defm ClassPath: Valued<"class-path", "PATH", "Jars, folders and lib/* wildcards; also -cp, -classpath">;
  def Jar: Separate<["-"], "jar">, MetaVarName<"FILE">, HelpText<"A jar with a Main-Class">;
  defm ModulePath: Valued<"module-path", "PATH", "Modules, and folders of them; also -p">;
  defm Module: Valued<"module", "NAME[/CLASS]", "The main module, which may be the JDK's; also -m">;
  defm AddModules: Valued<"add-modules", "LIST", "Carry these modules too, or ALL-SYSTEM">;
  defm LimitModules: Valued<"limit-modules", "LIST", "Carry only these JDK modules and what they require">;
  defm AddOpens: Valued<"add-opens", "M/P=TARGET", "Open a package for reflection">;
  defm AddExports: Valued<"add-exports", "M/P=TARGET", "Export a package">;
  defm EnableNativeAccess: Valued<"enable-native-access", "LIST", "Let these modules call native code">;
  defm Link: Valued<"link", "FILE", "Link in a JNI .o or .a, or carry a .so">;
}
def: Separate<["-"], "cp">, Alias<ClassPath>;
def: Separate<["-"], "classpath">, Alias<ClassPath>;
def: Separate<["-"], "p">, Alias<ModulePath>;
def: Separate<["-"], "m">, Alias<Module>;

def OutputGroup: OptionGroup<"output">, HelpText<"OUTPUT, as for clang">;
let Group = OutputGroup in {
  def Output: Separate<["-"], "o">, MetaVarName<"FILE">, HelpText<"The executable (default a.out)">;
  def Optimize: Joined<["-"], "O">, MetaVarName<"LEVEL">, HelpText<"0, 2 (default), 3 or s">;
  def Debug: Flag<["-"], "g">, HelpText<"Add DWARF for gdb">;
  def Cpu: Joined<["-"], "march=">, MetaVarName<"CPU">, HelpText<"The oldest processor to run on, or native">;
  def Static: Flag<["--"], "static">, HelpText<"Use no shared library, not even glibc">;
  def Jobs: JoinedOrSeparate<["-"], "j">, MetaVarName<"N">, HelpText<"Compile on N threads (default all)">;
  def Depfile: Separate<["-"], "MF">, MetaVarName<"FILE">, HelpText<"List the inputs for make or ninja">;
}

def SpeedGroup: OptionGroup<"speed">, HelpText<"MORE SPEED">;
let Group = SpeedGroup in {
  def ProfileGenerate: Flag<["--"], "profile-generate">, HelpText<"Count what runs, and write $JAOT_PROFILE at exit">;
  defm ProfileUse: Valued<"profile-use", "FILE", "Optimize for this profile; may be repeated">;
  def Jit: Flag<["--"], "jit">, HelpText<"Carry the compiler, for hot classes defined at run time">;
}

def VmGroup: OptionGroup<"vm">, HelpText<"RUN-TIME DEFAULTS, which $JAOT_OPTIONS overrides">;
let Group = VmGroup in {
  def Property: Joined<["-"], "D">, MetaVarName<"KEY=VALUE">, HelpText<"A system property">;
  def Extended: Joined<["-"], "X">, MetaVarName<"OPTION">, HelpText<"-Xmx, -Xms, -Xss and -Xstats">;
  def Assertions: Joined<["-"], "ea">, MetaVarName<"[:NAME]">, HelpText<"Enable assertions; -da disables them">;
  def Preview: Flag<["--"], "enable-preview">, HelpText<"Accept classes that use preview features">;
  def: Joined<["-"], "da">;
  def: Flag<["-"], "dsa">;
  def: Flag<["-"], "esa">;
  def: Joined<["-"], "enableassertions">;
  def: Joined<["-"], "disableassertions">;
  def: Joined<["-"], "verbose:">;
}

def InspectGroup: OptionGroup<"inspect">, HelpText<"SEEING INSIDE">;
let Group = InspectGroup in {
  defm Emit: Valued<"emit", "llvm|asm", "Write text in place of an executable">;
  defm DumpAfter: Valued<"dump-after", "STAGE", "Write the IR as this stage leaves it">;
  def InterpretAll: Flag<["--"], "interpret-all">, HelpText<"Leave the program's classes to the interpreter">;
  def Report: Flag<["--"], "report">, HelpText<"Show what takes the space and the time">;
  defm Why: Valued<"why", "NAME", "Show the chain that keeps a class or method">;
  defm Reproduce: Valued<"reproduce", "FILE", "Pack the inputs and options into a tar file">;
  def Help: Flag<["--", "-"], "help">, HelpText<"Show this help">;
  def Version: Flag<["--", "-"], "version">, HelpText<"Show the version">;
}
def: Flag<["-"], "h">, Alias<Help>;

def UnsupportedGroup: OptionGroup<"unsupported">;
let Group = UnsupportedGroup in {
  def: Joined<["--"], "add-reads">;
  def: Joined<["--"], "patch-module">;
  def: Joined<["-"], "javaagent">;
}
