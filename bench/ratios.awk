# The one table of ratios, from lines of: what, our figure, the peer, its figure, the goal.
function figure(value) { return sprintf(value < 100 ? "%.1f" : "%.0f", value) }

BEGIN {
	FS = "\t"
	print "| Less is better | reins | Best peer | Its figure | Ratio | Goal |"
	print "|---|--:|---|--:|--:|--:|"
}
{
	ratio = $4 / $2
	printf "| %s | %s | %s | %s | %.1f× | %s×%s |\n", $1, figure($2), $3, figure($4), ratio, $5,
		ratio < $5 ? ", **missed**" : ""
}
