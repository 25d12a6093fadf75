using System.Diagnostics;

namespace Motorpool;

internal sealed record ReportedCall(string Id, string Character, string Text);

internal sealed record CallAnswer(string Id, string Status);

/// <summary>Each character's latest call for help. Reports repeat it until Motorpool says that it has ended.</summary>
internal sealed class Calls
{
    const int MaxPerReport = 32;
    const int MaxTextLength = 200;

    static readonly TimeSpan AnswerWithin = TimeSpan.FromSeconds(5);

    readonly Dictionary<string, Call> _latest = new();

    /// <summary>What the game has yet to be told.</summary>
    public Queue<CallUpdate> Updates { get; } = new();

    public TimeSpan Cooldown { get; set; } = TimeSpan.FromSeconds(60);

    public CallUpdate Make(string characterId, string words)
    {
        if (_latest.TryGetValue(characterId, out var earlier))
        {
            var wait = Math.Ceiling((Cooldown - earlier.Age.Elapsed).TotalSeconds);
            if (earlier.IsUnanswered)
                return new(characterId, CallStatus.TooSoon, "The game is still sending your last call.");
            if (wait > 0) return new(characterId, CallStatus.TooSoon, $"You can call again in {wait:0} s.");
        }

        var call = new Call(new(Guid.NewGuid().ToString(), characterId, Wire.Fit(words, MaxTextLength)));
        _latest[characterId] = call;
        return call.Update;
    }

    /// <summary>Where more are open than a report holds, they take turns, and a new one goes first.</summary>
    public ReportedCall[] ForReport(long sequence)
    {
        var due = _latest.Values.Where(call => call.IsOpen)
            .OrderBy(call => call.LastReport)
            .Take(MaxPerReport)
            .ToArray();
        foreach (var call in due) call.LastReport = sequence;
        return due.Select(call => call.Reported).ToArray();
    }

    public void Hear(CallAnswer[] answers)
    {
        foreach (var answer in answers)
        {
            var call = _latest.Values.FirstOrDefault(candidate => candidate.Reported.Id == answer.Id);
            if (call is not null && StatusOf(answer) is { } status) Advance(call, status);
        }
    }

    public void Tick()
    {
        foreach (var (characterId, call) in _latest)
        {
            if (call.Age.Elapsed > AnswerWithin) Advance(call, CallStatus.Unreachable);
            if (!call.IsOpen && call.Age.Elapsed > Cooldown) _latest.Remove(characterId);
        }
    }

    /// <summary>A status never goes back, though one of Motorpool's instances may be a moment behind another.</summary>
    void Advance(Call call, CallStatus status)
    {
        if (!call.IsOpen || status <= call.Status) return;
        call.Status = status;
        Updates.Enqueue(call.Update);
    }

    static CallStatus? StatusOf(CallAnswer answer) => answer.Status switch
    {
        "received" => CallStatus.Received,
        "staff-told" => CallStatus.StaffTold,
        "rescued" => CallStatus.Rescued,
        "closed" => CallStatus.Closed,
        "lapsed" => CallStatus.Lapsed,
        _ => null,
    };

    sealed class Call(ReportedCall reported)
    {
        public ReportedCall Reported => reported;
        public Stopwatch Age { get; } = Stopwatch.StartNew();
        public CallStatus Status { get; set; }
        public long LastReport { get; set; }

        public bool IsUnanswered => Status < CallStatus.Received;
        public bool IsOpen => Status < CallStatus.Rescued;

        public CallUpdate Update => new(reported.Character, Status, Status switch
        {
            CallStatus.Sending => "Sending your call for help.",
            CallStatus.Unreachable => "Your call for help may not have got through. The game keeps trying.",
            CallStatus.Received => "Your call for help was received, and is waiting for staff.",
            CallStatus.StaffTold => "Staff have been told of your call for help.",
            CallStatus.Rescued => "You have been rescued.",
            CallStatus.Closed => "Staff have closed your call for help.",
            _ => "Your call for help has lapsed. Call again if you are still stuck.",
        });
    }
}
