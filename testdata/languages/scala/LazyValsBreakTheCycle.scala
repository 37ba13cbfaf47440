// The objects refer to each other only from lazy vals.
// expect: none
package cases.lazyvalsbreakthecycle

object Routes {
  lazy val fallback: String = Handlers.named("missing")
  def prefix: String = "/api"
}

object Handlers {
  lazy val root: String = Routes.prefix + "/"
  def named(name: String): String = name + "Handler"
}
