// Sockets, selectors and name look-up behave as on `java`, failures included. All of it stays on loopback.
// RUN: %compare %s %S/Inputs/Probe.java
import static java.net.StandardSocketOptions.*;
import static jdk.net.ExtendedSocketOptions.*;

import java.io.*;
import java.net.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;

class Main {
  static final InetAddress loopback = InetAddress.getLoopbackAddress();
  static final InetSocketAddress anyPort = new InetSocketAddress(loopback, 0);

  public static void main(String[] args) throws Exception {
    names();
    streams();
    closingWakesTheBlocked();
    selectors();
    datagrams();
    unixDomain();
    asynchronous();
  }

  static void names() throws Exception {
    Probe.show("localhost", () -> InetAddress.getAllByName("localhost"));
    Probe.show("reverse", () -> InetAddress.getByAddress(loopback.getAddress()).getCanonicalHostName());
    Probe.show("reachable", () -> loopback.isReachable(5000));
    NetworkInterface lo = NetworkInterface.getByInetAddress(loopback);
    Probe.show("interface", () -> List.of(lo, lo.getIndex(), lo.isUp(), lo.isLoopback(), lo.getMTU()));
    Probe.show("addresses", lo::getInterfaceAddresses);
    Probe.show("found again", () -> lo.equals(NetworkInterface.getByIndex(lo.getIndex())));
    Probe.show("no interface", () -> NetworkInterface.getByName("no such name"));
    Probe.show("all", () -> NetworkInterface.networkInterfaces().map(NetworkInterface::getInterfaceAddresses).toList());
  }

  static void streams() throws Exception {
    try (var server = new ServerSocket(0, 5, loopback); var client = new Socket(); var unheard = new Socket()) {
      Probe.show("in use", () -> new ServerSocket(server.getLocalPort(), 5, loopback));
      unheard.bind(anyPort);
      Probe.show("refused", () -> new Socket(loopback, unheard.getLocalPort()));
      server.setSoTimeout(10);
      Probe.show("nobody", server::accept);
      server.setSoTimeout(0);
      client.connect(server.getLocalSocketAddress(), 5000);
      Socket peer = server.accept();
      Probe.show("ends", () -> List.of(peer.getInetAddress(), peer.getPort() == client.getLocalPort()));
      client.setOption(SO_RCVBUF, 20000).setOption(TCP_NODELAY, true).setOption(TCP_KEEPIDLE, 77);
      for (SocketOption<?> option : List.of(SO_RCVBUF, TCP_NODELAY, SO_LINGER, SO_REUSEPORT, TCP_KEEPIDLE))
        Probe.show(option.name(), () -> client.getOption(option));
      Probe.show("bad option", () -> client.setOption(TCP_KEEPCOUNT, 1 << 20));
      peer.setOOBInline(true);
      client.sendUrgentData(7);
      client.getOutputStream().write(new byte[] {1, 2});
      Probe.show("read", () -> peer.getInputStream().readNBytes(3));
      peer.setSoLinger(true, 0);
      peer.close();
      Probe.show("reset", () -> client.getInputStream().read());
      Probe.run("broken pipe", () -> client.getOutputStream().write(1));
    }
  }

  static void closingWakesTheBlocked() throws Exception {
    for (Thread.Builder builder : List.of(Thread.ofPlatform(), Thread.ofVirtual())) {
      var server = ServerSocketChannel.open().bind(anyPort);
      Thread acceptor = builder.start(() -> {
        try {
          server.accept();
        } catch (IOException e) {
          System.out.println("woken: " + (e instanceof ClosedChannelException));
        }
      });
      Thread.sleep(100);
      server.close();
      acceptor.join();
    }
  }

  static void selectors() throws Exception {
    try (var selector = Selector.open(); var server = ServerSocketChannel.open().bind(anyPort);
         var client = SocketChannel.open()) {
      server.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
      Probe.show("idle", () -> List.of(selector.selectNow(), selector.wakeup().select(), server.accept() == null));
      client.configureBlocking(false);
      client.connect(server.getLocalAddress());
      Probe.show("ready", () -> List.of(selector.select(), client.finishConnect()));
      try (var peer = server.accept(); var file = FileChannel.open(Files.writeString(Path.of("sent"), "by file"))) {
        Probe.show("empty", () -> client.read(ByteBuffer.allocate(1)));
        file.transferTo(3, 100, client);
        client.shutdownOutput();
        Probe.show("sent", () -> new String(Channels.newInputStream(peer).readAllBytes()));
      }
    }
    Pipe pipe = Pipe.open();
    pipe.source().close();
    Probe.show("pipe", () -> pipe.sink().write(ByteBuffer.allocate(1)));
  }

  static void datagrams() throws Exception {
    try (var sender = DatagramChannel.open(StandardProtocolFamily.INET).bind(anyPort);
         var receiver = DatagramChannel.open().bind(anyPort)) {
      sender.setOption(IP_MULTICAST_TTL, 0).setOption(IP_DONTFRAGMENT, true);
      sender.setOption(IP_MULTICAST_IF, NetworkInterface.getByInetAddress(loopback));
      for (SocketOption<?> option : List.of(IP_MULTICAST_TTL, IP_MULTICAST_LOOP, IP_MULTICAST_IF, IP_DONTFRAGMENT))
        Probe.show(option.name(), () -> sender.getOption(option));
      sender.send(ByteBuffer.wrap(new byte[] {1, 2, 3}), receiver.getLocalAddress());
      ByteBuffer packet = ByteBuffer.allocate(2);
      Probe.show("received", () -> List.of(receiver.receive(packet).equals(sender.getLocalAddress()), packet));
      Probe.show("too long", () -> sender.send(ByteBuffer.allocate(70000), receiver.getLocalAddress()));
      sender.connect(receiver.getLocalAddress());
      receiver.close();
      sender.write(ByteBuffer.allocate(1));
      Probe.show("unreachable", () -> sender.read(ByteBuffer.allocate(1)));
      Probe.show("disconnected", () -> sender.disconnect().isConnected());
    }
  }

  static void unixDomain() throws Exception {
    var address = UnixDomainSocketAddress.of("socket");
    Probe.show("absent", () -> SocketChannel.open(address));
    Probe.show("long path", () -> SocketChannel.open(UnixDomainSocketAddress.of("x".repeat(200))));
    try (var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address);
         var client = SocketChannel.open(address); var peer = server.accept()) {
      client.write(ByteBuffer.allocate(5));
      Probe.show("unix", () -> List.of(peer.getLocalAddress(), peer.getRemoteAddress(),
                                       peer.read(ByteBuffer.allocate(9)), peer.getOption(SO_PEERCRED)));
    }
  }

  static void asynchronous() throws Exception {
    try (var server = AsynchronousServerSocketChannel.open().bind(anyPort);
         var client = AsynchronousSocketChannel.open()) {
      Future<AsynchronousSocketChannel> accepted = server.accept();
      client.connect(server.getLocalAddress()).get();
      Future<Integer> read = accepted.get().read(ByteBuffer.allocate(9));
      Probe.show("asynchronous", () -> List.of(client.write(ByteBuffer.allocate(4)).get(), read.get()));
    }
  }
}
