openapi: 3.0.3
info:
  title: knight-service
  version: 0.3.1
  description: |
    Shortest paths, nearest pairs, tables, trips and tours for a knight or any other piece, on any board. An answer is exact or an error.

    A body is read as JSON whatever its `Content-Type`: UTF-8, or UTF-16 with a byte-order mark. `8.0` and `1e9` are
    integers, and `null` in an optional field means left out. Unknown and repeated fields are refused. No answer holds a `null`.

    A request has costs if it has `board.costs`, a move with a `cost`, or the piece `octile`. A best path then has the least cost, and among those
    the fewest moves. Distances count the moves of that path, and only such a request gets the fields for costs.

    Every number is exact. A cost or a trip's distance can pass 2^53, where JavaScript rounds it, and even `int64`. That takes a
    path of over 90 million moves, so by default it never happens in an answer that has its path.
servers:
  - url: .
    description: Wherever this document is served from.
security: []
paths:
  /knight/shortest:
    post:
      operationId: findShortestPath
      summary: The distance and a shortest path between two squares
      tags: [knight]
      parameters:
        - $ref: "#/components/parameters/RequestId"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ShortestRequest" }
            examples:
              corners:
                summary: Across the chessboard
                value: { board: { width: 8, height: 8 }, source: [7, 0], destination: [0, 7] }
              names:
                summary: Algebraic names, and the number of paths
                value: { source: a1, destination: b2, count_paths: true }
              grid:
                summary: A board drawn as text
                value: { board: { grid: ["....", "..#.", "...."] }, source: [0, 0], destination: [3, 2], max_paths: 5 }
              costs:
                summary: Each cell is the cost of landing on it
                value: { board: { grid: [[1, 9, 1], [1, 1, 1]], costs: cells }, leaper: [0, 1], source: [0, 0], destination: [2, 0] }
              far:
                summary: The distance alone, on the infinite board
                value: { board: { infinite: true }, source: [0, 0], destination: [1000000000000, 0], include_path: false }
              unreachable:
                summary: The centre of 3 x 3
                value: { board: { width: 3, height: 3 }, source: [0, 0], destination: [1, 1] }
      responses:
        "200":
          description: Found, or proved unreachable.
          headers:
            X-Request-Id: { $ref: "#/components/headers/RequestId" }
            Vary: { $ref: "#/components/headers/Vary" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Answer" }
              examples:
                corners:
                  value: { reachable: true, distance: 6, path: [[7, 0], [6, 2], [4, 1], [5, 3], [3, 4], [1, 5], [0, 7]] }
                names:
                  value:
                    reachable: true
                    distance: 4
                    path: [[0, 0], [1, 2], [2, 4], [0, 3], [1, 1]]
                    path_algebraic: [a1, b3, c5, a4, b2]
                    path_count: "10"
                grid:
                  value:
                    reachable: true
                    distance: 3
                    path: [[0, 0], [1, 2], [2, 0], [3, 2]]
                    paths: [[[0, 0], [1, 2], [2, 0], [3, 2]]]
                costs:
                  value: { reachable: true, distance: 4, cost: 4, path: [[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]] }
                far:
                  value: { reachable: true, distance: 500000000000 }
                unreachable:
                  value: { reachable: false, distance: -1, path: [], reason: "No path leads from [0, 0] to [1, 1]." }
            image/svg+xml:
              schema: { $ref: "#/components/schemas/Picture" }
        "400": { $ref: "#/components/responses/Malformed" }
        "408": { $ref: "#/components/responses/TooSlow" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/Encoded" }
        "422": { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /knight/batch:
    post:
      operationId: findShortestPaths
      summary: Many pairs of squares on one board
      tags: [knight]
      parameters:
        - $ref: "#/components/parameters/RequestId"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/BatchRequest" }
            examples:
              two:
                summary: Two pairs on the chessboard
                value: { pairs: [{ source: a1, destination: h8 }, { source: [0, 0], destination: [1, 2] }] }
      responses:
        "200":
          description: One answer for each pair, in order.
          headers:
            X-Request-Id: { $ref: "#/components/headers/RequestId" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/BatchAnswer" }
              examples:
                two:
                  value: { results: [{ reachable: true, distance: 6 }, { reachable: true, distance: 1 }] }
        "400": { $ref: "#/components/responses/Malformed" }
        "408": { $ref: "#/components/responses/TooSlow" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/Encoded" }
        "422": { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /knight/map:
    post:
      operationId: mapDistances
      summary: The distance between every square and one, or the nearest of several
      tags: [knight]
      parameters:
        - $ref: "#/components/parameters/RequestId"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/MapRequest" }
            examples:
              small:
                summary: From a corner of 3 x 3
                value: { board: { width: 3, height: 3 }, source: [0, 0] }
      responses:
        "200":
          description: The distances.
          headers:
            X-Request-Id: { $ref: "#/components/headers/RequestId" }
            Vary: { $ref: "#/components/headers/Vary" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/MapAnswer" }
              examples:
                small:
                  value:
                    corner: [0, 0]
                    distances: [[0, 3, 2], [3, -1, 1], [2, 1, 4]]
                    counts: [1, 2, 2, 2, 1]
                    farthest: [[2, 2]]
            image/svg+xml:
              schema: { $ref: "#/components/schemas/Picture" }
        "400": { $ref: "#/components/responses/Malformed" }
        "408": { $ref: "#/components/responses/TooSlow" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/Encoded" }
        "422": { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /knight/reach:
    post:
      operationId: listRanges
      summary: Each piece's movement range, as a list
      tags: [knight]
      parameters:
        - $ref: "#/components/parameters/RequestId"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ReachRequest" }
            examples:
              corner:
                summary: One move from a corner
                value: { sources: [a1], max_distance: 1 }
      responses:
        "200":
          description: One range for each source, in order.
          headers:
            X-Request-Id: { $ref: "#/components/headers/RequestId" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ReachAnswer" }
              examples:
                corner:
                  value:
                    results:
                      - { squares: [[0, 0], [2, 1], [1, 2]], squares_algebraic: [a1, c2, b3], distances: [0, 1, 1] }
        "400": { $ref: "#/components/responses/Malformed" }
        "408": { $ref: "#/components/responses/TooSlow" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/Encoded" }
        "422": { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /knight/nearest:
    post:
      operationId: findNearestPair
      summary: The closest pair of one source and one destination
      tags: [knight]
      parameters:
        - $ref: "#/components/parameters/RequestId"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NearestRequest" }
            examples:
              chessboard:
                summary: The nearer of two targets
                value: { sources: [a1], destinations: [h8, b3] }
      responses:
        "200":
          description: Found, or every pair proved unreachable.
          headers:
            X-Request-Id: { $ref: "#/components/headers/RequestId" }
            Vary: { $ref: "#/components/headers/Vary" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/NearestAnswer" }
              examples:
                chessboard:
                  value:
                    reachable: true
                    distance: 1
                    source_index: 0
                    destination_index: 1
                    path: [[0, 0], [1, 2]]
                    path_algebraic: [a1, b3]
            image/svg+xml:
              schema: { $ref: "#/components/schemas/Picture" }
        "400": { $ref: "#/components/responses/Malformed" }
        "408": { $ref: "#/components/responses/TooSlow" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/Encoded" }
        "422": { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /knight/table:
    post:
      operationId: tabulateDistances
      summary: The distance from each source to each destination
      tags: [knight]
      parameters:
        - $ref: "#/components/parameters/RequestId"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/TableRequest" }
            examples:
              chessboard:
                summary: Between three squares
                value: { sources: [a1, b3, h8] }
      responses:
        "200":
          description: The distances.
          headers:
            X-Request-Id: { $ref: "#/components/headers/RequestId" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/TableAnswer" }
              examples:
                chessboard:
                  value:
                    distances: [[0, 1, 6], [1, 0, 5], [6, 5, 0]]
        "400": { $ref: "#/components/responses/Malformed" }
        "408": { $ref: "#/components/responses/TooSlow" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/Encoded" }
        "422": { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /knight/trip:
    post:
      operationId: planTrip
      summary: The fewest moves that land on every stop
      tags: [knight]
      parameters:
        - $ref: "#/components/parameters/RequestId"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/TripRequest" }
            examples:
              chessboard:
                summary: Two stops, in the better order
                value: { source: a1, stops: [c5, b3] }
      responses:
        "200":
          description: Found, or proved unreachable.
          headers:
            X-Request-Id: { $ref: "#/components/headers/RequestId" }
            Vary: { $ref: "#/components/headers/Vary" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/TripAnswer" }
              examples:
                chessboard:
                  value:
                    reachable: true
                    distance: 2
                    order: [1, 0]
                    legs: [1, 1]
                    path: [[0, 0], [1, 2], [2, 4]]
                    path_algebraic: [a1, b3, c5]
            image/svg+xml:
              schema: { $ref: "#/components/schemas/Picture" }
        "400": { $ref: "#/components/responses/Malformed" }
        "408": { $ref: "#/components/responses/TooSlow" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/Encoded" }
        "422": { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /knight/tour:
    post:
      operationId: findTour
      summary: A path that lands on every free square once, or the reason that there is none
      tags: [knight]
      parameters:
        - $ref: "#/components/parameters/RequestId"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/TourRequest" }
            examples:
              open:
                summary: From a corner of 4 x 3
                value: { board: { width: 4, height: 3 }, source: a1, include_path: false }
              none:
                summary: No closed tour of 5 x 5
                value: { board: { width: 5, height: 5 }, closed: true }
      responses:
        "200":
          description: Found, or proved impossible.
          headers:
            X-Request-Id: { $ref: "#/components/headers/RequestId" }
            Vary: { $ref: "#/components/headers/Vary" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/TourAnswer" }
              examples:
                open:
                  value: { exists: true, distance: 11 }
                none:
                  value:
                    exists: false
                    distance: -1
                    path: []
                    reason: A closed tour alternates colours, but there are 13 squares of one and 12 of the other.
            image/svg+xml:
              schema: { $ref: "#/components/schemas/Picture" }
        "400": { $ref: "#/components/responses/Malformed" }
        "408": { $ref: "#/components/responses/TooSlow" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/Encoded" }
        "422": { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /health:
    get:
      operationId: getHealth
      summary: Whether the process lives
      tags: [service]
      responses:
        "200": { $ref: "#/components/responses/Healthy" }
  /ready:
    get:
      operationId: getReadiness
      summary: Whether to send it requests
      tags: [service]
      responses:
        "200": { $ref: "#/components/responses/Healthy" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /metrics:
    get:
      operationId: getMetrics
      summary: Metrics for Prometheus
      tags: [service]
      responses:
        "200":
          description: The text format. Names start with `knight_`, but for the standard `process_` ones.
          content:
            text/plain:
              schema: { $ref: "#/components/schemas/Text" }
  /openapi.yaml:
    get:
      operationId: getOpenApi
      summary: This document
      tags: [service]
      responses:
        "200":
          description: OpenAPI 3.0.3, as `application/yaml`.
  /:
    get:
      operationId: getPlayground
      summary: A page to try the service in a browser
      tags: [service]
      responses:
        "200":
          description: The playground. It loads its script, style and icon from `playground/`.
          content:
            text/html:
              schema: { $ref: "#/components/schemas/Text" }
  /docs/api:
    get:
      operationId: getManual
      summary: The API described for people
      tags: [service]
      responses:
        "200":
          description: A page of HTML.
          content:
            text/html:
              schema: { $ref: "#/components/schemas/Text" }
components:
  parameters:
    RequestId:
      name: X-Request-Id
      in: header
      description: Logged and sent back if it is 1 to 128 visible ASCII characters. Otherwise the service makes one.
      schema: { $ref: "#/components/schemas/Text" }
  headers:
    RequestId:
      description: The id on this request's log line.
      required: true
      schema: { $ref: "#/components/schemas/Text" }
    Vary:
      description: It names `Accept`, since a request that prefers `image/svg+xml` to JSON gets a picture.
      schema: { $ref: "#/components/schemas/Text" }
  responses:
    Healthy:
      description: Yes.
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Health" }
    Malformed:
      description: "`malformed_json`: the body is not JSON. `detail` gives the line and column."
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    TooSlow:
      description: "`request_timeout`: the body came too slowly."
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    TooLarge:
      description: "`body_too_large`: the limit is 16 MiB by default."
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Encoded:
      description: "`unsupported_encoding`: the body is compressed."
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Refused:
      description: |
        `invalid_request`: a wrong shape, type, range or combination. `off_board`: a square that the board does not have.
        `limit_exceeded`: the answer would pass the limit named in `limit`.
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          example:
            title: Unprocessable Entity
            status: 422
            code: off_board
            detail: "`/source` is off the board: x (the column) is 8, but with a width of 8 it runs from 0 to 7. If you count from 1, give the board `origin: 1`."
            pointer: /source
            request_id: 7f1c0f0e-5d0b-4d53-9d4e-2f6a1b8c3e70
    Internal:
      description: "`internal`: a fault in the service, which goes on serving."
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Unavailable:
      description: "`overloaded`, `shutting_down` or `deadline_exceeded`."
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
        Retry-After:
          description: Seconds to wait. Absent when the request ran out of time with little waiting, and so would again.
          schema: { $ref: "#/components/schemas/Seconds" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
  schemas:
    Text:
      type: string
    Picture:
      description: |
        The board and the answer as SVG, up to 1000 x 1000 squares. With `include_path` or `include_distances` at `false`,
        it is the puzzle without its solution.
      type: string
    PictureOptions:
      description: How an SVG is drawn. It changes nothing in a JSON answer.
      type: object
      nullable: true
      additionalProperties: false
      properties:
        flip: { description: "`true` turns the board round, for Black's side.", type: boolean, nullable: true }
        numbers:
          description: "`false` draws a path as a plain line, and a map in colours only. By default there are numbers up to 40 squares a side."
          type: boolean
          nullable: true
    Seconds:
      type: integer
    Pair:
      description: "`[x, y]`, column then row, counted from 0, unless the board's `origin` or `axes` say otherwise."
      type: array
      minItems: 2
      maxItems: 2
      items: { type: integer, format: int64, minimum: -1000000000000000, maximum: 1000000000000000 }
    Name:
      description: |
        An algebraic name, in any letter case. `a1` is the first column and row, whatever `origin` and `axes` say, and
        columns go on `z`, `aa`, `ab`. Not on an infinite board or a `grid`.
      type: string
      pattern: "^\\s*[A-Za-z]+[0-9]+\\s*$"
    NameOrMark:
      description: |
        A name such as `e4`; or a mark: with a `grid` a cell such as `S` or `2`, and with a `fen` a piece's letter.
        In a list, a mark stands for all its squares, by row and then column. Elsewhere exactly one cell must have it.
      type: string
      minLength: 1
    Square:
      oneOf:
        - $ref: "#/components/schemas/Pair"
        - $ref: "#/components/schemas/NameOrMark"
    OptionalSquare:
      anyOf:
        - { type: array, nullable: true, minItems: 2, maxItems: 2, items: { type: integer, format: int64 } }
        - $ref: "#/components/schemas/NameOrMark"
    Marks:
      description: The squares of each of the request's marks, by row and then column. Only for a request with marks.
      type: object
      additionalProperties:
        type: array
        items: { $ref: "#/components/schemas/AnswerPair" }
    AnswerPair:
      description: A square, written as the request's pairs are. On the infinite board it may lie beyond 10^15.
      type: array
      minItems: 2
      maxItems: 2
      items: { type: integer, format: int64 }
    Path:
      description: "`distance + 1` squares with both ends, or none if unreachable."
      type: array
      items: { $ref: "#/components/schemas/AnswerPair" }
    NamedPath:
      description: A path as lower-case names, given if its source was a name.
      type: array
      items: { $ref: "#/components/schemas/Name" }
    Offset:
      description: "`[dx, dy]` from the piece, in the order of `axes`, and not `[0, 0]`."
      type: array
      minItems: 2
      maxItems: 2
      items: { type: integer, minimum: -1000, maximum: 1000 }
    MoveVia:
      description: A move that is legal only if its `via` squares are on the board and free.
      type: object
      additionalProperties: false
      required: [by]
      properties:
        by: { $ref: "#/components/schemas/Offset" }
        via:
          type: array
          nullable: true
          maxItems: 8
          items: { $ref: "#/components/schemas/Offset" }
        cost:
          description: The default is 1. It is multiplied by the cost of the square that the move lands on.
          type: integer
          nullable: true
          minimum: 1
          maximum: 10000
    Move:
      oneOf:
        - $ref: "#/components/schemas/Offset"
        - $ref: "#/components/schemas/MoveVia"
    Moves:
      description: One-way moves, in place of `leaper`. Entries with the same `by` are one move, made the cheapest way that is clear.
      type: array
      nullable: true
      minItems: 1
      maxItems: 64
      items: { $ref: "#/components/schemas/Move" }
    Rectangle:
      description: Two opposite corners, in any order and both included.
      type: object
      additionalProperties: false
      required: [from, to]
      properties:
        from: { $ref: "#/components/schemas/Square" }
        to: { $ref: "#/components/schemas/Square" }
    PieceName:
      description: |
        In place of `leaper` or `moves`: `knight`, `camel`, `zebra`, `giraffe`, `orthogonal`, `wazir`, `king`, `octile`,
        `xiangqi_horse`, `janggi_elephant`, `shogi_knight` or `shogi_knight_gote`; or on boards up to 8 x 8, `rook`, `bishop` or `queen`.
        It takes any letter case, and a space or a hyphen for the underscore. `octile` has costs.
      type: string
      nullable: true
      example: knight
    Leaper:
      description: The two lengths of the piece's leap, in either order and not both 0. The default is the knight's `[1, 2]`.
      type: array
      nullable: true
      minItems: 2
      maxItems: 2
      items: { type: integer, minimum: 0, maximum: 1000 }
    Axes:
      title: Axes
      description: "`row_col` writes pairs as `[row, column]`, in the request and the answer. The default is `xy`."
      type: string
      nullable: true
      enum: [xy, row_col, null]
    Cell:
      description: A cell of a grid as a number. The digit `"1"` in text is the same cell as 1.
      type: integer
      format: int64
      minimum: -4294967296
      maximum: 4294967296
    OtherCells:
      description: Cells of any kind. Each is an integer, a string of one character, or a boolean for 1 or 0.
      type: array
      items: {}
    GridRow:
      anyOf:
        - type: string
        - type: array
          items: { $ref: "#/components/schemas/Cell" }
        - $ref: "#/components/schemas/OtherCells"
    CellList:
      description: Cells of a `grid`, as a string of single characters or as an array.
      anyOf:
        - type: string
          nullable: true
        - type: array
          items: { $ref: "#/components/schemas/Cell" }
        - $ref: "#/components/schemas/OtherCells"
    CostByCell:
      type: object
      additionalProperties: { type: integer, minimum: 0, maximum: 10000 }
    Costs:
      description: |
        What landing on a square of a `grid` costs. An object gives the costs of some cells, which are then free; other
        free cells cost 1. With `cells`, each free cell is its own cost, and a grid with a 0 needs `walls` or `free`.
      anyOf:
        - type: string
          nullable: true
          pattern: "^cells$"
        - $ref: "#/components/schemas/CostByCell"
    Grid:
      description: |
        Equally long rows, first row first, as an array or as one string with line ends. `.` and the space are free and `#`
        blocked, unless `walls` lists the blocked cells or `free` the free ones; with both, every cell must be listed. Text has
        one character a cell, or else characters and integers with layout between them. Layout never becomes a square: white
        space, separators, brackets, quotes, frames, a line with the size, and a Moving AI header. What may be labels or a
        title is refused, unless `width` and `height` settle it. Arrays of arrays are taken as they stand.
      anyOf:
        - type: array
          nullable: true
          minItems: 1
          items: { $ref: "#/components/schemas/GridRow" }
        - type: string
    Board:
      title: Board
      description: |
        Its size comes from `width` with `height`, `infinite`, `grid` or `fen`. With none it is 8 x 8. Beside a `grid`,
        `width` and `height` are the size that is meant, which settles labels, frames, extra lines and lost spaces.

        With a `fen`, every move is legal in the position as it then stands, and only one piece moves. `safe_for` is that
        piece's square, on 8 x 8. Neither it nor its king is then attacked after any move, and by default it moves as its letter says.
      type: object
      nullable: true
      additionalProperties: false
      properties:
        width: { type: integer, format: int64, nullable: true, minimum: 1, maximum: 1000000000000000 }
        height: { type: integer, format: int64, nullable: true, minimum: 1, maximum: 1000000000000000 }
        infinite:
          description: A board with no edges, on which `origin` changes nothing.
          type: boolean
          nullable: true
        grid: { $ref: "#/components/schemas/Grid" }
        walls: { $ref: "#/components/schemas/CellList" }
        free: { $ref: "#/components/schemas/CellList" }
        costs: { $ref: "#/components/schemas/Costs" }
        separator:
          description: The character between the cells of a `grid`, or `""` for a character a square. By default it is inferred.
          type: string
          nullable: true
          maxLength: 1
        fen:
          description: |
            A position, of which only the placement is read. That may stand in a PGN tag, a UCI command or a line of CSV.
            It may be any rectangle, and needs no kings. Its last rank is the first row, so names work. Every piece blocks its square.
          type: string
          nullable: true
          example: 8/8/8/3q4/8/8/8/7N
        safe_for: { $ref: "#/components/schemas/OptionalSquare" }
        captures:
          description: The pieces of the `fen` that may be taken. Once it is taken, a piece no longer attacks, defends or blocks.
          type: array
          nullable: true
          items: { $ref: "#/components/schemas/Square" }
        blocked:
          description: Squares that can be jumped over but not landed on. Repeats are fine, and they add to `grid`.
          type: array
          nullable: true
          items: { $ref: "#/components/schemas/Square" }
        blocked_rectangles:
          description: They may overlap, and add to `grid` and `blocked`.
          type: array
          nullable: true
          items: { $ref: "#/components/schemas/Rectangle" }
        origin:
          description: The number of the first column and row. The default is 0.
          type: integer
          nullable: true
          minimum: 0
          maximum: 1
        axes: { $ref: "#/components/schemas/Axes" }
    ShortestRequest:
      description: The source may be blocked, since the piece is leaving it. Any other blocked destination is unreachable.
      type: object
      additionalProperties: false
      required: [source, destination]
      properties:
        board: { $ref: "#/components/schemas/Board" }
        source: { $ref: "#/components/schemas/Square" }
        destination: { $ref: "#/components/schemas/Square" }
        piece: { $ref: "#/components/schemas/PieceName" }
        leaper: { $ref: "#/components/schemas/Leaper" }
        moves: { $ref: "#/components/schemas/Moves" }
        picture: { $ref: "#/components/schemas/PictureOptions" }
        include_path:
          description: "`false` leaves out `path` and `path_algebraic`. The default is `true`."
          type: boolean
          nullable: true
        count_paths:
          description: "`true` adds `path_count`."
          type: boolean
          nullable: true
        max_paths:
          description: Adds `paths`, with this many different shortest paths, or all if there are fewer. The first is `path`.
          type: integer
          nullable: true
          minimum: 1
          maximum: 1000
        include_first_moves: { description: "`true` adds `first_moves`.", type: boolean, nullable: true }
        include_closest: { description: "`true` adds `closest` if unreachable.", type: boolean, nullable: true }
    Cost:
      description: The cost of the path, or -1 if unreachable. Only for a request with costs.
      type: integer
      format: int64
      minimum: -1
    CostRow:
      type: array
      items: { $ref: "#/components/schemas/Cost" }
    Lengths:
      type: array
      items: { type: integer, format: int64, minimum: 0 }
    Closest:
      description: |
        Of the source and all that it reaches, the square nearest to the destination in a straight line; of several, the one
        with the best path.
      type: object
      required: [square, distance]
      properties:
        square: { $ref: "#/components/schemas/AnswerPair" }
        distance: { type: integer, format: int64, minimum: 0 }
        cost: { $ref: "#/components/schemas/Cost" }
        path: { $ref: "#/components/schemas/Path" }
        path_algebraic: { $ref: "#/components/schemas/NamedPath" }
    Answer:
      type: object
      required: [reachable, distance]
      properties:
        reachable: { type: boolean }
        distance:
          description: The moves of the best path, or -1 if unreachable.
          type: integer
          format: int64
          minimum: -1
        cost: { $ref: "#/components/schemas/Cost" }
        path: { $ref: "#/components/schemas/Path" }
        path_algebraic: { $ref: "#/components/schemas/NamedPath" }
        path_count:
          description: The exact number of shortest paths, in decimal. It soon outgrows every integer type.
          type: string
          pattern: "^[0-9]+$"
        paths:
          type: array
          items: { $ref: "#/components/schemas/Path" }
        paths_algebraic:
          type: array
          items: { $ref: "#/components/schemas/NamedPath" }
        first_moves:
          description: Every square that is the second of some best path, by row and then column.
          type: array
          items: { $ref: "#/components/schemas/AnswerPair" }
        first_moves_algebraic:
          type: array
          items: { $ref: "#/components/schemas/Name" }
        closest: { $ref: "#/components/schemas/Closest" }
        reason:
          description: From `/knight/shortest` only, why the pair is unreachable. It is for people, and its wording may change.
          type: string
        marks: { $ref: "#/components/schemas/Marks" }
    Ends:
      type: object
      additionalProperties: false
      required: [source, destination]
      properties:
        source: { $ref: "#/components/schemas/Square" }
        destination: { $ref: "#/components/schemas/Square" }
    BatchRequest:
      description: One bad pair fails the request, and `pointer` says which.
      type: object
      additionalProperties: false
      required: [pairs]
      properties:
        board: { $ref: "#/components/schemas/Board" }
        pairs:
          type: array
          items: { $ref: "#/components/schemas/Ends" }
        piece: { $ref: "#/components/schemas/PieceName" }
        leaper: { $ref: "#/components/schemas/Leaper" }
        moves: { $ref: "#/components/schemas/Moves" }
        include_path: { description: "`true` adds the paths.", type: boolean, nullable: true }
        count_paths: { description: "`true` adds each `path_count`.", type: boolean, nullable: true }
        include_first_moves: { description: "`true` adds `first_moves`.", type: boolean, nullable: true }
        include_closest: { description: "`true` adds `closest` if unreachable.", type: boolean, nullable: true }
    BatchAnswer:
      type: object
      required: [results]
      properties:
        results:
          type: array
          items: { $ref: "#/components/schemas/Answer" }
        marks: { $ref: "#/components/schemas/Marks" }
    MapEnds:
      description: At most 100,000 by default. They may repeat.
      type: array
      nullable: true
      minItems: 1
      items: { $ref: "#/components/schemas/Square" }
    MapRequest:
      description: |
        It needs exactly one of `source`, `sources` and `destinations`. With `sources`, each square has the best path to it
        from any of them; with `destinations`, the best path from it to any of them. A listed square has 0, even if it is blocked.
      type: object
      additionalProperties: false
      properties:
        board: { $ref: "#/components/schemas/Board" }
        source: { $ref: "#/components/schemas/OptionalSquare" }
        sources: { $ref: "#/components/schemas/MapEnds" }
        destinations: { $ref: "#/components/schemas/MapEnds" }
        piece: { $ref: "#/components/schemas/PieceName" }
        leaper: { $ref: "#/components/schemas/Leaper" }
        moves: { $ref: "#/components/schemas/Moves" }
        picture: { $ref: "#/components/schemas/PictureOptions" }
        max_distance:
          description: |
            Maps only this many moves, in a window of `max_distance` times the longer leap on each side of `source`, or of the list.
            Huge and infinite boards need it.
          type: integer
          format: int64
          nullable: true
          minimum: 0
          maximum: 1000000000000000
        max_cost: { $ref: "#/components/schemas/MaxCost" }
        include_distances: { description: "`false` leaves out `distances` and `costs`.", type: boolean, nullable: true }
        include_indexes: { description: "`true` adds `indexes`.", type: boolean, nullable: true }
        count_paths: { description: "`true` adds `path_counts`.", type: boolean, nullable: true }
        include_steps: { description: "`true` adds `steps` and `step_offsets`.", type: boolean, nullable: true }
        packed: { $ref: "#/components/schemas/Packing" }
    Packing:
      description: "`true` puts the answer's arrays of numbers into its `packed`, as bytes."
      type: boolean
      nullable: true
    PackedLayer:
      type: object
      required: [dtype, shape, bdata]
      properties:
        dtype:
          description: Signed integers of 1, 2, 4 or 8 bytes. It may differ from one answer to the next.
          type: string
          enum: [i1, i2, i4, i8]
        shape:
          description: The rows and the columns, or the length of a list.
          type: array
          minItems: 1
          maxItems: 2
          items: { type: integer, minimum: 0 }
        bdata: { description: "Base64 of the numbers, little-endian and row by row.", type: string }
    PackedLayers:
      description: "With `packed: true`, in place of the arrays of these names."
      type: object
      properties:
        distances: { $ref: "#/components/schemas/PackedLayer" }
        costs: { $ref: "#/components/schemas/PackedLayer" }
        indexes: { $ref: "#/components/schemas/PackedLayer" }
        steps: { $ref: "#/components/schemas/PackedLayer" }
        path_counts: { $ref: "#/components/schemas/PackedLayer" }
    DistanceRow:
      description: One row of the window. -1 marks a square that is blocked, unreachable or too far.
      type: array
      items: { type: integer, minimum: -1 }
    CountRow:
      type: array
      items: { type: string, pattern: "^[0-9]+$" }
    MapAnswer:
      type: object
      required: [corner, counts, farthest]
      properties:
        corner: { $ref: "#/components/schemas/AnswerPair" }
        distances:
          description: "`distances[row][column]`, counted from `corner`, which is the window's first square. Left out with `include_distances: false` or `packed`."
          type: array
          items: { $ref: "#/components/schemas/DistanceRow" }
        costs:
          description: The same for the costs.
          type: array
          items: { $ref: "#/components/schemas/TableRow" }
        indexes:
          description: The same for the index of the listed square that each best path has. Of equally good ones it is the first.
          type: array
          items: { $ref: "#/components/schemas/DistanceRow" }
        steps:
          description: |
            The same for an index into `step_offsets`. With `destinations` it is the first move of a best path from the square,
            even a blocked one. Otherwise it is the last move of a best path to it. A listed square has -1.
          type: array
          items: { $ref: "#/components/schemas/DistanceRow" }
        path_counts:
          description: The same for the number of best paths, in decimal. A listed square has 1, and one that is not reached has 0.
          type: array
          items: { $ref: "#/components/schemas/CountRow" }
        step_offsets:
          description: The piece's different moves.
          type: array
          items: { $ref: "#/components/schemas/Offset" }
        packed: { $ref: "#/components/schemas/PackedLayers" }
        counts:
          description: The number of squares at each distance, from 0. It can be 0 only with a `fen`.
          type: array
          items: { type: integer, minimum: 0 }
        farthest:
          description: The squares at the greatest distance, by row and then column.
          type: array
          items: { $ref: "#/components/schemas/AnswerPair" }
        farthest_algebraic:
          description: The same as names, if `source`, or the first listed square, was a name.
          type: array
          items: { $ref: "#/components/schemas/Name" }
        marks: { $ref: "#/components/schemas/Marks" }
    MaxCost:
      description: In place of `max_distance`, for a request with costs.
      type: integer
      format: int64
      nullable: true
      minimum: 0
      maximum: 1000000000000000
    ReachRequest:
      description: It needs `max_cost` if it has costs, and `max_distance` if not.
      type: object
      additionalProperties: false
      required: [sources]
      properties:
        board: { $ref: "#/components/schemas/Board" }
        sources: { $ref: "#/components/schemas/Squares" }
        max_distance: { type: integer, format: int64, nullable: true, minimum: 0, maximum: 1000000000000000 }
        max_cost: { $ref: "#/components/schemas/MaxCost" }
        packed: { $ref: "#/components/schemas/Packing" }
        piece: { $ref: "#/components/schemas/PieceName" }
        leaper: { $ref: "#/components/schemas/Leaper" }
        moves: { $ref: "#/components/schemas/Moves" }
    Range:
      description: The squares are sorted by cost, distance, row and column. The source is the first.
      type: object
      required: [squares, distances]
      properties:
        squares:
          type: array
          items: { $ref: "#/components/schemas/AnswerPair" }
        squares_algebraic:
          type: array
          items: { $ref: "#/components/schemas/Name" }
        distances: { $ref: "#/components/schemas/Lengths" }
        costs: { $ref: "#/components/schemas/Lengths" }
    PackedRanges:
      description: "All the ranges in a row. Range `i` runs from `starts[i]` up to `starts[i + 1]`. `squares` has a pair in each row."
      type: object
      required: [squares, distances, starts]
      properties:
        squares: { $ref: "#/components/schemas/PackedLayer" }
        distances: { $ref: "#/components/schemas/PackedLayer" }
        costs: { $ref: "#/components/schemas/PackedLayer" }
        starts: { $ref: "#/components/schemas/PackedLayer" }
    ReachAnswer:
      description: It has `results`, or else `packed`.
      type: object
      properties:
        packed: { $ref: "#/components/schemas/PackedRanges" }
        results:
          type: array
          items: { $ref: "#/components/schemas/Range" }
        marks: { $ref: "#/components/schemas/Marks" }
    Squares:
      description: At most 100,000 by default. They may repeat.
      type: array
      items: { $ref: "#/components/schemas/Square" }
    Indexes:
      type: array
      items: { type: integer, minimum: 0 }
    NearestRequest:
      description: Each pair is judged as by `/knight/shortest`. An empty list gives unreachable.
      type: object
      additionalProperties: false
      required: [sources, destinations]
      properties:
        board: { $ref: "#/components/schemas/Board" }
        sources: { $ref: "#/components/schemas/Squares" }
        destinations: { $ref: "#/components/schemas/Squares" }
        include_path: { description: "`false` leaves out the path. The default is `true`.", type: boolean, nullable: true }
        piece: { $ref: "#/components/schemas/PieceName" }
        leaper: { $ref: "#/components/schemas/Leaper" }
        moves: { $ref: "#/components/schemas/Moves" }
        picture: { $ref: "#/components/schemas/PictureOptions" }
    NearestAnswer:
      description: The indexes are absent if unreachable. The names come if the chosen source was one.
      type: object
      required: [reachable, distance]
      properties:
        reachable: { type: boolean }
        distance: { description: "The moves of the best path, or -1 if unreachable.", type: integer, format: int64, minimum: -1 }
        cost: { $ref: "#/components/schemas/Cost" }
        path: { $ref: "#/components/schemas/Path" }
        path_algebraic: { $ref: "#/components/schemas/NamedPath" }
        source_index: { type: integer, minimum: 0 }
        destination_index: { type: integer, minimum: 0 }
        marks: { $ref: "#/components/schemas/Marks" }
    TableRequest:
      description: At most 1,000,000 cells by default.
      type: object
      additionalProperties: false
      required: [sources]
      properties:
        board: { $ref: "#/components/schemas/Board" }
        sources: { $ref: "#/components/schemas/Squares" }
        destinations:
          description: The default is the sources.
          type: array
          nullable: true
          items: { $ref: "#/components/schemas/Square" }
        piece: { $ref: "#/components/schemas/PieceName" }
        leaper: { $ref: "#/components/schemas/Leaper" }
        moves: { $ref: "#/components/schemas/Moves" }
        packed: { $ref: "#/components/schemas/Packing" }
    TableRow:
      description: -1 is unreachable.
      type: array
      items: { type: integer, format: int64, minimum: -1 }
    TableAnswer:
      description: It has `distances`, or else `packed`.
      type: object
      properties:
        packed: { $ref: "#/components/schemas/PackedLayers" }
        distances:
          type: array
          items: { $ref: "#/components/schemas/TableRow" }
        costs:
          type: array
          items: { $ref: "#/components/schemas/CostRow" }
        marks: { $ref: "#/components/schemas/Marks" }
    TripRequest:
      description: The source stays free throughout, even if it is listed as blocked.
      type: object
      additionalProperties: false
      required: [source, stops]
      properties:
        board: { $ref: "#/components/schemas/Board" }
        source: { $ref: "#/components/schemas/Square" }
        stops: { $ref: "#/components/schemas/Squares" }
        destination:
          description: Where to end, such as the source for a round trip. By default the trip ends on its last stop.
          anyOf:
            - { type: array, nullable: true, minItems: 2, maxItems: 2, items: { type: integer, format: int64 } }
            - $ref: "#/components/schemas/NameOrMark"
        keep_order:
          description: "`true` visits the stops as listed. Otherwise the best order is found, for at most 100 different squares."
          type: boolean
          nullable: true
        include_path: { description: "`false` leaves out the path. The default is `true`.", type: boolean, nullable: true }
        piece: { $ref: "#/components/schemas/PieceName" }
        leaper: { $ref: "#/components/schemas/Leaper" }
        moves: { $ref: "#/components/schemas/Moves" }
        picture: { $ref: "#/components/schemas/PictureOptions" }
    TripAnswer:
      description: |
        `order` has each index of `stops`, as visited. If unreachable, there is `unreachable_stops` in place of `order` and
        `legs`: the stops that the source cannot reach.
      type: object
      required: [reachable, distance]
      properties:
        reachable: { type: boolean }
        distance: { description: "The moves of the best path, or -1 if unreachable.", type: integer, format: int64, minimum: -1 }
        cost: { $ref: "#/components/schemas/Cost" }
        path: { $ref: "#/components/schemas/Path" }
        path_algebraic: { $ref: "#/components/schemas/NamedPath" }
        order: { $ref: "#/components/schemas/Indexes" }
        legs:
          description: The moves to each stop in that order, and then to the `destination`.
          type: array
          items: { type: integer, format: int64, minimum: 0 }
        leg_costs: { $ref: "#/components/schemas/CostRow" }
        fewest_moves_proved:
          description: Only with costs. It is `false` if the least cost is proved, but the proof of the fewest moves at that cost was given up.
          type: boolean
        unreachable_stops: { $ref: "#/components/schemas/Indexes" }
        marks: { $ref: "#/components/schemas/Marks" }
    TourEnd:
      anyOf:
        - { type: array, nullable: true, minItems: 2, maxItems: 2, items: { type: integer, format: int64 } }
        - $ref: "#/components/schemas/NameOrMark"
    TourRequest:
      description: |
        The board is finite, of at most 250,000 squares by default, and has no costs. `source` is the first square, and
        counts as free. `destination` is the last; if it equals `source`, the tour is closed. Either may be left out.
      type: object
      additionalProperties: false
      properties:
        board: { $ref: "#/components/schemas/Board" }
        source: { $ref: "#/components/schemas/TourEnd" }
        destination: { $ref: "#/components/schemas/TourEnd" }
        closed:
          description: "`true`: one more move returns to the first square, which ends `path` too."
          type: boolean
          nullable: true
        include_path: { description: "`false` leaves out the path. The default is `true`.", type: boolean, nullable: true }
        piece: { $ref: "#/components/schemas/PieceName" }
        leaper: { $ref: "#/components/schemas/Leaper" }
        moves: { $ref: "#/components/schemas/Moves" }
        picture: { $ref: "#/components/schemas/PictureOptions" }
    TourAnswer:
      type: object
      required: [exists, distance]
      properties:
        exists: { type: boolean }
        distance: { description: "The moves of the tour, or -1 if there is none.", type: integer, format: int64, minimum: -1 }
        path: { $ref: "#/components/schemas/Path" }
        path_algebraic: { $ref: "#/components/schemas/NamedPath" }
        reason:
          description: Why there is no tour. It is for people, and its wording may change.
          type: string
        marks: { $ref: "#/components/schemas/Marks" }
    Health:
      type: object
      required: [status, version]
      properties:
        status: { type: string, example: ok }
        version: { type: string }
    ErrorCode:
      type: string
      enum:
        - malformed_json
        - not_found
        - method_not_allowed
        - request_timeout
        - body_too_large
        - unsupported_encoding
        - invalid_request
        - off_board
        - limit_exceeded
        - internal
        - overloaded
        - shutting_down
        - deadline_exceeded
        - bad_request
        - head_too_large
        - bad_gateway
        - gateway_timeout
    Problem:
      description: RFC 9457 problem details.
      type: object
      required: [title, status, code, detail, request_id]
      properties:
        title: { type: string }
        status: { type: integer }
        code: { $ref: "#/components/schemas/ErrorCode" }
        detail:
          description: What is wrong and how to mend it. It is for people, and its wording may change.
          type: string
        request_id: { type: string }
        pointer:
          description: A JSON Pointer to the value to blame, where there is one.
          type: string
          example: /board/blocked/3
        limit:
          description: With `limit_exceeded`, the limit's name.
          type: string
          example: max_path_moves
        limit_value: { type: integer, format: int64 }
        distance:
          description: The distance, when it is known but a path, a list of paths or their count is over a limit.
          type: integer
          format: int64
        order:
          description: |
            If the proof of a trip's order was given up: the best order that was found, as indexes of `stops`. Sending the
            stops in that order with `keep_order` gives a trip of `best_total`.
          type: array
          items: { type: integer, minimum: 0 }
        best_total:
          description: With `order`, its cost, or its moves if the request has no costs.
          type: integer
          format: int64
        lower_bound:
          description: With `order`, a total that no order is below.
          type: integer
          format: int64
