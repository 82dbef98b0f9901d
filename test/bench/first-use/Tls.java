// The first TLS context with the default trust store, as far as a ClientHello. Nothing is sent.
import java.nio.ByteBuffer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;

public class Tls {
  public static void main(String[] args) throws Exception {
    SSLEngine engine = SSLContext.getDefault().createSSLEngine();
    engine.setUseClientMode(true);
    var hello = ByteBuffer.allocate(engine.getSession().getPacketBufferSize());
    System.out.println(engine.wrap(ByteBuffer.allocate(0), hello).getHandshakeStatus());
  }
}
