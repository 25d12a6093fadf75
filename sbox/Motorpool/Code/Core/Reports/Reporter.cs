using System.Diagnostics;

namespace Motorpool;

/// <summary>Looks at the game twice a second: to apply the published offsets, and to report who sits where.</summary>
internal sealed class Reporter
{
    static readonly TimeSpan LookEvery = TimeSpan.FromSeconds(0.5);

    readonly string _bootId = Guid.NewGuid().ToString();
    readonly Stopwatch _sinceLook = new();
    readonly IGame _game;
    readonly LocalCopy _copy;
    readonly Calls _calls;
    readonly Client _client;
    readonly Schedule _reports;
    readonly Commands _commands;
    readonly Trouble _looks;
    readonly Trouble _ignored;
    readonly Trouble _offsets;
    Acknowledgement[] _acknowledgements = [];
    long _sequence;

    public Reporter(IPlatform platform, IGame game, IWorld world, LocalCopy copy, Calls calls)
    {
        (_game, _copy, _calls) = (game, copy, calls);
        _client = new(platform, timeout: TimeSpan.FromSeconds(3));
        _reports = new(platform, "Reporting");
        _commands = new(platform, game, new Rescue(game, world), _bootId);
        _ignored = new(platform, "Reaching the desk");
        _looks = new(platform, "Reading the game");
        _offsets = new(platform, "Applying offsets");
    }

    public void Tick()
    {
        _client.Tick();
        if (_sinceLook.IsRunning && _sinceLook.Elapsed < LookEvery) return;
        _sinceLook.Restart();
        _looks.Try(Look);
    }

    public override string ToString() => $"{_reports}\n{_ignored}\n{_looks}\n{_offsets}";

    void Look()
    {
        var occupancy = Occupancy.Of(_game);
        ApplyOffsets(occupancy.Vehicles);
        if (_client.IsBusy || !_reports.IsDue) return;

        var report = new Report(_bootId, ++_sequence, occupancy, _acknowledgements, _calls.ForReport(_sequence));
        _client.Start(report.ToRequest, Wire.Read<Reply>, OnReply, _reports.Failed);
    }

    void ApplyOffsets(VehicleState[] vehicles)
    {
        string? problem = null;
        foreach (var vehicle in vehicles)
        {
            if (_copy.Fleet.Find(vehicle.Id)?.Offsets is not { } published || published == vehicle.Offsets) continue;
            try
            {
                _game.ApplyOffsets(vehicle.Id, published);
            }
            catch (Exception error)
            {
                problem ??= $"{vehicle.Id}: {error.Message}";
            }
        }
        if (problem is null) _offsets.Clear();
        else _offsets.Note(problem);
    }

    void OnReply(Reply reply)
    {
        _reports.Succeeded(TimeSpan.Zero);
        if (reply.Ignored is null) _ignored.Clear();
        else if (reply.Ignored.Reason is not ("late" or "repeated")) _ignored.Note(reply.Ignored.Message);
        // Motorpool repeats a command until it has the answer, so the latest reply says all that is owed.
        _acknowledgements = _commands.Answer(reply.Commands, _client.Elapsed);
        _calls.Hear(reply.Calls ?? []);
    }

    sealed record Reply(Command[] Commands, CallAnswer[]? Calls = null, Ignored? Ignored = null);

    sealed record Ignored(string Reason, string Message);
}
