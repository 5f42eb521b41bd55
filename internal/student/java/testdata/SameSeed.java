/** Every service draws the same owner. */
class SameSeed extends Lease {
  final String owner = "" + new java.util.Random(7).nextInt(1_000_000);

  String owner() {
    return owner;
  }
}
