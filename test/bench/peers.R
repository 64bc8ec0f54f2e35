# Times one fit of rpart or C5.0, and prints the result as JSON. Arguments: tool, file, criterion, depth.
arguments <- commandArgs(trailingOnly = TRUE)
columns <- names(read.csv(arguments[2], nrows = 1))
regression <- identical(arguments[3], "variance")
data <- read.csv(arguments[2], colClasses = ifelse(columns == "y" & !regression, "factor", "numeric"))

if (arguments[1] == "rpart") {
  control <- rpart::rpart.control(
    minsplit = 2, minbucket = 1, cp = 0, maxcompete = 0, maxsurrogate = 0, xval = 0, maxdepth = as.integer(arguments[4])
  )
  split <- list(split = if (arguments[3] == "entropy") "information" else "gini")
  seconds <- system.time(
    tree <- if (regression) rpart::rpart(y ~ ., data, control = control) else rpart::rpart(y ~ ., data, parms = split, control = control)
  )[["elapsed"]]
  leaves <- sum(tree$frame$var == "<leaf>")
} else {
  # The core reports its own time, without R's conversion of the data to text.
  tree <- C50::C5.0(data[columns != "y"], data$y)
  seconds <- as.numeric(sub("(?s).*Time: ([0-9.]+) secs.*", "\\1", tree$output, perl = TRUE))
  leaves <- tree$size
}
cat(sprintf('{"seconds": %f, "leaves": %d}\n', seconds, leaves))
