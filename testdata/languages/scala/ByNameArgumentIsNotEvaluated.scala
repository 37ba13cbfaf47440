// The fallback is passed by name and the option is full, so nothing sleeps.
// expect: none
package cases.bynameargumentisnotevaluated

object Device {
  private def probe(): String = {
    Thread.sleep(5)
    "probed"
  }

  val serial: String = Some("A-1").getOrElse(probe())
}
