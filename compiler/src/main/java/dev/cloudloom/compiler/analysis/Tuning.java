package dev.cloudloom.compiler.analysis;

/**
 * The thresholds that were found by timing one device, and that another device may want otherwise.
 * They decide only speed. Costs are in the {@link CostModel}'s additions. Limits that hold on any
 * device, such as the size of generated code, stand with the pass that they limit.
 *
 * @param worthABranch the least work that is worth a test to skip it: about two noises
 * @param worthAnInnerLoop the least work in an iteration that is worth an inner loop to pass over
 *     the idle ones: about four noises
 * @param idleSpeedup how many times cheaper an idle iteration must be, since the pixels in that
 *     inner loop keep their neighbours waiting
 * @param neverUnrolled a count too large for the driver to unroll. In an unrolled loop it would run
 *     every iteration under a mask
 * @param worthATable the least work in an iteration that is slower than reading a kernel's table
 * @param likelyIterations the most that a table holds of a count that may exceed it anyway. Mesa
 *     unrolls a loop over a varying array and masks the spare iterations, so an unused entry costs
 *     as much as a used one
 * @param shortestVectorisedCall the cheapest call worth vectorising. A processor overlaps shorter
 *     ones by itself
 * @param longestVectorisedCall the costliest call worth vectorising. Longer ones hold enough
 *     independent work already
 * @param worthAnIf below this, both sides of a choice are cheaper than a branch between them
 * @param worthAVarying the least work that is worth a vector's place among varyings or parameters
 * @param worthATexel the least work on one float that is well above fetching and decoding it
 * @param mostUnrolledIterations Mesa unrolls a loop with a constant count up to this
 * @param mostUnrolledInstructions the most that the iterations of a loop that Mesa unrolls may have
 *     together
 * @param worthAnEarlyExit the least work in a fractal's loop that is worth a test in each iteration
 * @param mostEarlyExits the most loops to give an exit of their own. Mesa's time to compile is
 *     exponential in the number of loops in a row whose iterations differ between pixels
 */
public record Tuning(
    int worthABranch,
    int worthAnInnerLoop,
    int idleSpeedup,
    int neverUnrolled,
    int worthATable,
    int likelyIterations,
    int shortestVectorisedCall,
    int longestVectorisedCall,
    int worthAnIf,
    int worthAVarying,
    int worthATexel,
    int mostUnrolledIterations,
    int mostUnrolledInstructions,
    int worthAnEarlyExit,
    int mostEarlyExits) {

  /** For shaders, as timed on Mesa's llvmpipe. */
  public static final Tuning LLVMPIPE =
      new Tuning(
          /* worthABranch= */ 160,
          /* worthAnInnerLoop= */ 320,
          /* idleSpeedup= */ 4,
          /* neverUnrolled= */ 64,
          /* worthATable= */ 24,
          /* likelyIterations= */ 10,
          /* shortestVectorisedCall= */ 40,
          /* longestVectorisedCall= */ 400,
          /* worthAnIf= */ 24,
          /* worthAVarying= */ 10,
          /* worthATexel= */ 150,
          /* mostUnrolledIterations= */ 32,
          /* mostUnrolledInstructions= */ 800,
          /* worthAnEarlyExit= */ 800,
          /* mostEarlyExits= */ 5);
}
