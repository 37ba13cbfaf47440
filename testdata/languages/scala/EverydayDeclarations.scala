// Enumerations, case classes, sealed hierarchies, patterns and collections are all safe.
// expect: none
package cases.everydaydeclarations

import scala.concurrent.duration._
import scala.util.Try

object Weekday extends Enumeration {
  val Monday, Tuesday = Value
}

sealed trait Colour {
  def name: String = toString
}

object Colour {
  case object Red extends Colour
  case object Green extends Colour

  val all: Seq[Colour] = Seq(Red, Green)
}

final case class Version(major: Int, minor: Int = 0) {
  require(major >= 0, "negative version")
}

object Version {
  val First: Version = Version(1)
  val Pattern = """(\d+)\.(\d+)""".r
  implicit val ordering: Ordering[Version] = Ordering.by(v => (v.major, v.minor))
}

trait Named {
  val prefix: String = "table"
}

object Tables extends Named {
  val (low, high) = (1, 9)
  val byName: Map[String, Colour] = Colour.all.map(c => s"$prefix.${c.name}" -> c).toMap
  val timeout: FiniteDuration = 5.seconds
  val workers: Int = Try(sys.props("workers").toInt).getOrElse(4)
  val region: String = sys.env.getOrElse("REGION", "local")
}
