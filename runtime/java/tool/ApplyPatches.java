// Merges compiled patches into the class files of the JDK that runs this tool.
//
//   ApplyPatches COMPILED OUTPUT
//
// Both folders hold <module>/<class>.class. The output has each patched class and each helper class.

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.constant.ClassDesc;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jdk.internal.classfile.components.ClassRemapper;

final class ApplyPatches {
  private static final Path JDK = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules");

  private record Source(String module, ClassModel model) {
    String name() {
      return model.thisClass().asInternalName();
    }
  }

  private final List<Source> sources = new ArrayList<>();
  private final Map<ClassDesc, ClassDesc> targets = new HashMap<>();
  private final ClassFile classFiles = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(
      ClassHierarchyResolver.ofResourceParsing(ClassLoader.getPlatformClassLoader())
          .orElse(this::helperHierarchy)));

  public static void main(String[] arguments) throws IOException {
    try {
      var tool = new ApplyPatches();
      tool.read(Path.of(arguments[0]));
      for (var result : tool.apply().entrySet()) {
        Path file = Path.of(arguments[1], result.getKey());
        Files.createDirectories(file.getParent());
        Files.write(file, result.getValue());
      }
    } catch (PatchException failure) {
      System.err.println("error: " + failure.getMessage());
      System.exit(1);
    }
  }

  private void read(Path folder) throws IOException {
    try (var files = Files.walk(folder)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).sorted().toList()) {
        var source = new Source(folder.relativize(file).getName(0).toString(), classFiles.parse(file));
        if (source.name().startsWith(Marker.PACKAGE))
          continue;
        sources.add(source);
        Marker.find(source.model, "Patch").ifPresent(
            patch -> targets.put(source.model.thisClass().asSymbol(), ClassDesc.of(patch.text("value"))));
      }
    }
  }

  /** The new class files, by path. Several patches may share a target. */
  private Map<String, byte[]> apply() throws IOException {
    var results = new TreeMap<String, byte[]>();
    var replacedFields = new LinkedHashMap<Interception, String>();
    var remapper = ClassRemapper.of(targets);
    for (Source source : sources) {
      ClassModel remapped = classFiles.parse(remapper.remapClass(classFiles, source.model));
      String path = source.module + "/" + remapped.thisClass().asInternalName() + ".class";
      Path original = JDK.resolve(path);
      if (!targets.containsKey(source.model.thisClass().asSymbol())) {
        if (Files.exists(original) || !Files.isDirectory(original.getParent()))
          throw new PatchException(source.name(), "a helper must be a new class in a package of its module");
        results.put(path, classFiles.transformClass(remapped, (builder, element) -> builder.with(element)));
      } else if (Files.exists(original)) {
        var merge = new Merge(source.name(), remapped, classFiles.parse(currentBytes(path, results)));
        results.put(path, merge.write(classFiles));
        merge.replacedFields().forEach(field -> replacedFields.put(field, path));
      } else {
        throw new PatchException(source.name(), "the JDK has no " + path);
      }
    }
    for (var field : replacedFields.entrySet())
      checkPackage(field.getKey(), field.getValue(), results);
    return results;
  }

  private void checkPackage(Interception field, String target, Map<String, byte[]> results) throws IOException {
    try (var files = Files.newDirectoryStream(JDK.resolve(target).getParent(), "*.class")) {
      for (Path file : files) {
        String path = JDK.relativize(file).toString();
        if (!path.equals(target))
          field.requireUnusedBy(classFiles.parse(currentBytes(path, results)), target);
      }
    }
  }

  private static byte[] currentBytes(String path, Map<String, byte[]> results) throws IOException {
    return results.containsKey(path) ? results.get(path) : Files.readAllBytes(JDK.resolve(path));
  }

  private ClassHierarchyResolver.ClassHierarchyInfo helperHierarchy(ClassDesc name) {
    for (Source source : sources) {
      if (source.model.thisClass().asSymbol().equals(name))
        return (source.model.flags().flagsMask() & ClassFile.ACC_INTERFACE) != 0
            ? ClassHierarchyResolver.ClassHierarchyInfo.ofInterface()
            : ClassHierarchyResolver.ClassHierarchyInfo.ofClass(source.model.superclass().get().asSymbol());
    }
    return null;
  }
}
