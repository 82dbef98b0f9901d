import java.lang.classfile.Annotation;
import java.lang.classfile.AnnotationValue;
import java.lang.classfile.AttributedElement;
import java.lang.classfile.Attributes;
import java.util.List;
import java.util.Optional;

/** A use of one of the annotations in jaot.patch. */
record Marker(Annotation annotation) {
  static final String PACKAGE = "jaot/patch/";

  static Optional<Marker> find(AttributedElement element, String name) {
    return element.findAttribute(Attributes.runtimeInvisibleAnnotations()).stream()
        .flatMap(attribute -> attribute.annotations().stream())
        .filter(annotation -> annotation.className().equalsString("L" + PACKAGE + name + ";"))
        .map(Marker::new)
        .findFirst();
  }

  /** Empty if the element was left at its default. */
  List<String> texts(String name) {
    return annotation.elements().stream()
        .filter(element -> element.name().equalsString(name))
        .flatMap(element -> element.value() instanceof AnnotationValue.OfArray array
            ? array.values().stream()
            : List.of(element.value()).stream())
        .map(value -> ((AnnotationValue.OfString) value).stringValue())
        .toList();
  }

  String text(String name) {
    return texts(name).getFirst();
  }
}
