// What java.desktop can do in pure Java works; the rest fails with a message that says why.
// RUN: %compare --engine=interpreted --options=-Djava.awt.headless=true %s %S/Inputs/Probe.java
// RUN: %t.compare/interpreted draw | FileCheck %s
// CHECK: draw: java.lang.UnsatisfiedLinkError: {{.*}}a jaot executable has no native code for windows, fonts
import java.awt.*;
import java.awt.image.BufferedImage;
import java.beans.*;
import java.io.*;
import java.util.Arrays;
import javax.imageio.ImageIO;

class Main {
  public static void main(String[] args) throws Exception {
    var image = new BufferedImage(3, 2, BufferedImage.TYPE_INT_RGB);
    if (args.length > 0) {
      Probe.run("draw", () -> image.createGraphics().drawLine(0, 0, 2, 1));
      return;
    }
    Probe.show("bean", () -> Arrays.stream(Introspector.getBeanInfo(Rectangle.class).getPropertyDescriptors())
                                 .map(PropertyDescriptor::getName).toList());
    var bytes = new ByteArrayOutputStream();
    try (var encoder = new XMLEncoder(bytes)) {
      encoder.writeObject(new Point(3, 4));
    }
    Probe.show("xml", () -> new XMLDecoder(new ByteArrayInputStream(bytes.toByteArray())).readObject());

    image.setRGB(1, 1, Color.ORANGE.getRGB());
    bytes.reset();
    ImageIO.write(image, "png", bytes);
    Probe.show("png", () -> new Color(ImageIO.read(new ByteArrayInputStream(bytes.toByteArray())).getRGB(1, 1)));
  }
}
