// Ready boards, as links.

/** @type {[string, string][]} */
export const EXAMPLES = [
  ["Corner to corner", "#"],
  [
    "Around a wall",
    "#width=12&height=9&source=b2&targets=k2&walls=f1,g1,f2,g2,f3,g3,f4,g4,f5,g5,f6,g6,f7,g7&heat=true",
  ],
  [
    "Collect the stars",
    "#width=12&height=9&question=trip&source=b2&targets=k8,c8,f6,j2,l5,e3&walls=g4,h4,g5,h5,g3,h3",
  ],
  ["Which is nearest?", "#question=nearest&targets=b2,f5,h1"],
  ["A hobbled horse", "#width=9&height=10&piece=horse&source=b1&targets=e5&walls=b2,c4,d3,e4"],
  ["Shogi: no way back", "#width=9&height=9&piece=shogi&source=e1&targets=g9&heat=true"],
];
