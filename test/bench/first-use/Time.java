// The first date, time zone and formatter.
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;

public class Time {
  public static void main(String[] args) {
    var time = Instant.ofEpochSecond(1_700_000_000).atZone(ZoneId.systemDefault());
    var format = DateTimeFormatter.ofPattern("EEE d MMM uuuu HH:mm xxx");
    System.out.println(format.format(time.withZoneSameInstant(ZoneId.of("Europe/Paris"))));
  }
}
