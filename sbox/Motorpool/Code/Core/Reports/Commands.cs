using System.Diagnostics;

namespace Motorpool;

internal sealed record Command(
    string Id,
    string Kind,
    string Character,
    Assumption Assumes,
    double ExpiresIn,
    HeldSeat? Seat = null);

internal sealed record Assumption(string BootId, HeldSeat[] Seats, string? AttachedTo);

internal sealed record Acknowledgement(string Id, string Outcome, string? Detail);

/// <summary>Carries out each of support's commands once, and only while what support saw still holds.</summary>
internal sealed class Commands(IPlatform platform, IGame game, Rescue rescue, string bootId)
{
    public static readonly string[] Kinds = ["rescue", "free-seat"];

    const int MaxAcknowledgements = 100;
    const int MaxDetailLength = 500;

    // Far longer than a command lives.
    static readonly TimeSpan RememberedFor = TimeSpan.FromMinutes(10);

    readonly Dictionary<string, (Acknowledgement Answer, Stopwatch Age)> _answered = new();

    /// <param name="waited">Since the report that fetched them was sent.</param>
    public Acknowledgement[] Answer(Command[] commands, TimeSpan waited)
    {
        foreach (var (id, earlier) in _answered)
        {
            if (earlier.Age.Elapsed > RememberedFor) _answered.Remove(id);
        }
        return commands.Take(MaxAcknowledgements).Select(command => Answer(command, waited)).ToArray();
    }

    Acknowledgement Answer(Command command, TimeSpan waited)
    {
        if (_answered.TryGetValue(command.Id, out var earlier)) return earlier.Answer;

        var refusal = Attempt(command, waited);
        if (refusal is null) platform.Info($"Carried out {command.Kind} for {command.Character}.");
        else platform.Warn($"Refused {command.Kind} for {command.Character}: {refusal}");

        var answer = refusal is null
            ? new Acknowledgement(command.Id, "done", null)
            : new Acknowledgement(command.Id, "refused", Wire.Fit(refusal, MaxDetailLength));
        _answered[command.Id] = (answer, Stopwatch.StartNew());
        return answer;
    }

    /// <summary>Returns why it was not done, or null.</summary>
    string? Attempt(Command command, TimeSpan waited)
    {
        if (waited.TotalSeconds > command.ExpiresIn) return "It came too late.";
        if (command.Assumes.BootId != bootId) return "The game has restarted since.";
        try
        {
            var now = Occupancy.Of(game);
            if (!now.SeatsOf(command.Character).ToHashSet().SetEquals(command.Assumes.Seats)
                || now.Character(command.Character)?.Pawn?.Parent != command.Assumes.AttachedTo)
                return "The character has moved since.";

            switch (command)
            {
                case { Kind: "rescue" }:
                    return rescue.Attempt(command.Character, now);
                case { Kind: "free-seat", Seat: { } held }:
                    game.FreeSeat(held.Vehicle, held.Seat);
                    return null;
                default:
                    return "The game does not know this command.";
            }
        }
        catch (Exception error)
        {
            return $"The game threw an exception: {error.Message}";
        }
    }
}
