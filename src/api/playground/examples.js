// Ready boards, as links.

export const EXAMPLES = [
  { title: "Corner to corner", link: "#", caption: "Six moves cross the chessboard, in 108 different ways." },
  {
    title: "Around a wall",
    link: "#width=12&height=9&source=b2&targets=k2&walls=f1,g1,f2,g2,f3,g3,f4,g4,f5,g5,f6,g6,f7,g7&heat=true",
    caption: "A knight jumps a thin wall, but must go around one that is two squares thick.",
  },
  {
    title: "Through the swamp?",
    link: "#width=10&height=6&source=a2&targets=j2&forest=d4,e4,f4,g4,e5,f5&swamp=d1,e1,f1,g1,d2,e2,f2,g2,d3,e3,f3,g3",
    caption: "Landing on forest costs 3 and on swamp 5, so the best path keeps out of the swamp.",
  },
  {
    title: "Collect the stars",
    link: "#width=12&height=9&question=trip&source=b2&targets=k8,c8,f6,j2,l5,e3&walls=g4,h4,g5,h5,g3,h3",
    caption: "No other order collects these stars in fewer moves.",
  },
  {
    title: "A knight's tour",
    link: "#question=closed_tour",
    caption: "Every square once, and back. Add one wall to see why that makes it impossible.",
  },
  {
    title: "Which is nearest?",
    link: "#question=nearest&targets=b2,f5,h1",
    caption: "The star that looks closest is not the fewest moves away.",
  },
  {
    title: "A hobbled horse",
    link: "#width=9&height=10&piece=horse&source=b1&targets=c3&walls=b2",
    caption: "A knight takes one move. The wall on b2 blocks the horse's leg, so it takes three.",
  },
  {
    title: "Shogi: no way back",
    link: "#width=9&height=9&piece=shogi&source=e1&targets=g9&heat=true",
    caption: "A shogi knight only goes up the board, so most squares are out of reach.",
  },
];
